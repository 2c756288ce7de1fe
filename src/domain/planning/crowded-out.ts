import { firstToRefuse, passesUntil } from '../gates/index.ts';
import { type Item, laneOf } from '../items/item.ts';
import { type Finding, finding } from '../problems/finding.ts';
import { remedy, say } from '../problems/sentence.ts';
import type { Channel } from '../schedule/channel.ts';
import { localTime } from '../schedule/local-time.ts';
import type { Instant } from '../time.ts';
import { isBeyond, type Plan, predictedAt } from './planner.ts';
import type { Snapshot } from './snapshot.ts';

/**
 * The labelled items that are due and get no slot up to `until`, while later labels and pins keep theirs.
 * A queue that merely runs behind, in order, has none.
 */
export function crowdedOut({ channel, items }: Snapshot, planned: Plan, until: Instant): [string, Finding][] {
  if (channel.plannedFor !== 'keep') return [];
  const claims = new Map(items.map(({ id, placement }) => [id, placement.at ?? placement.plannedFor]));
  const lastClaimed = planned.slots.findLast(
    ({ at, oneOff, itemId = '' }) => at <= until && !oneOff && claims.get(itemId) === at,
  );
  if (!lastClaimed) return [];
  const time = (at: Instant) => localTime(at, channel.timezone);

  return items.flatMap((item): [string, Finding][] => {
    const { id, placement } = item;
    const { plannedFor: label = 0 } = placement;
    if (laneOf(placement) !== 'planned' || label > lastClaimed.at) return [];
    const prediction = planned.predictions.get(id);
    // One that waits for something else, or will be set aside, is named for that.
    if (prediction ? prediction.state !== 'published' || prediction.at <= until : planned.waiting.has(id))
      return [];
    const at = predictedAt(planned, item);
    const turn = at === undefined ? 'it has no free slot in sight' : `it has no free slot until ${time(at)}`;
    const words = say`Its label is ${time(label)}, but ${turn}: other labels and pins keep theirs. ${remedy('give_a_slot', id)}`;
    return [[id, finding('no_free_slot', words)]];
  });
}

/** Set if the plan goes past the item's time limit without reaching it, as when a rule takes every slot. */
export function whyPassedOver(item: Item, planned: Plan, channel: Channel): Finding | undefined {
  const { check, after = Number.POSITIVE_INFINITY } = firstToRefuse(item, channel) ?? {};
  const wantsSlot = isBeyond(planned, item) && !planned.waiting.has(item.id) && !item.placement.reserve;
  return wantsSlot && after < (planned.cutAt ?? 0)
    ? finding('no_free_slot', `No slot is free for it by ${localTime(after, channel.timezone)}.`, { check })
    : undefined;
}

/** The items that are passed over so, and whose time limits come by `until`. */
export const passedOver = (
  { channel, items }: Snapshot,
  planned: Plan,
  until: Instant,
): [string, Finding][] =>
  items.flatMap((item): [string, Finding][] => {
    const why = (passesUntil(item, channel) ?? until) <= until && whyPassedOver(item, planned, channel);
    return why ? [[item.id, why]] : [];
  });

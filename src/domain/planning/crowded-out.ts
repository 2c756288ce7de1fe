import { laneOf } from '../items/item.ts';
import { type Finding, finding } from '../problems/finding.ts';
import { remedy, say } from '../problems/sentence.ts';
import { localTime } from '../schedule/local-time.ts';
import type { Instant } from '../time.ts';
import { type Plan, predictedAt } from './planner.ts';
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

import type { Problem } from '../errors.ts';
import { change, type Item, type ItemMove } from '../items/item.ts';
import { finding, type OtherItem } from '../problems/finding.ts';
import { field, say, technical, type Words } from '../problems/sentence.ts';
import { localTime } from '../schedule/local-time.ts';
import { slotId } from '../slot-run/slot.ts';
import { type Instant, rfc3339 } from '../time.ts';
import { closedTimes, type Snapshot } from './snapshot.ts';

const pinOf = ({ state, placement }: Item) => (state === 'queued' ? placement.at : undefined);

/** The new pins that cannot be had. A time that another of the changes gives up can be had. */
export function pinProblems({ channel, items, slots }: Snapshot, changed: Item[], now: Instant): Problem[] {
  const oldPins = new Map(items.map((item) => [item.id, pinOf(item)]));
  const holders = new Map(items.map((item) => [pinOf(item), item.id]));
  const closed = new Set(closedTimes(slots));

  const repinned = changed.filter((item) => pinOf(item) !== oldPins.get(item.id));
  for (const { id } of repinned) holders.delete(oldPins.get(id));

  return repinned.flatMap((item) => {
    const at = pinOf(item);
    if (at === undefined) return [];
    const holder = holders.get(at);
    holders.set(at, holder ?? item.id);
    const when = () => `${localTime(at, channel.timezone)} (${channel.timezone})`;
    const problem = (code: string, words: Words, other?: OtherItem) => ({
      ...finding(code, words, { check: 'pin', field: 'at', other }),
      itemId: item.id,
    });
    if (at < now) {
      return problem(
        'pin_in_past',
        say`${field('at')} is in the past: ${when()}. Give a later time, or use ${field('plannedFor')} to send it when a slot is free.`,
      );
    }
    const { notBefore = at } = item.content.markdown ?? {};
    if (at < notBefore) {
      const dated = localTime(notBefore, channel.timezone);
      return problem(
        'pin_before_date',
        `It is dated ${dated}, and cannot go out before then. Give a later time, or change the date in its file.`,
      );
    }
    if (holder) {
      const words = say`${technical(holder, 'Another item')} is already pinned to ${when()}, and a slot takes one item. Give another time.`;
      return problem('pin_taken', words, { id: holder, state: 'queued', at: rfc3339(at) });
    }
    return closed.has(at)
      ? problem('slot_opened', `The slot ${slotId(channel.name, at)} has already opened. Give another time.`)
      : [];
  });
}

/** An item as it was, and its move; or a new item. */
export type Step = [Item, ItemMove?];

/**
 * The steps in a form that can be written one by one. A time holds one pin, so an item whose time is taken before its
 * own step has come first makes way: it waits under a label, which is safe if the rest is never written.
 */
export function makingWay(steps: Step[], now: Instant): Step[] {
  const leaving = new Map(steps.flatMap((step) => (step[1] ? [[pinOf(step[0]), step] as const] : [])));
  leaving.delete(undefined);
  const parked = new Map<Step, Item>();
  return steps.flatMap((step): Step[] => {
    const [before, move] = step;
    const item = parked.get(step) ?? before;
    if (leaving.get(pinOf(before)) === step) leaving.delete(pinOf(before));
    const at = pinOf(move ? change(item, move, now)[0] : item);
    const inTheWay = leaving.get(at);
    if (!inTheWay || inTheWay[0].id === item.id) return [[item, move]];
    leaving.delete(at);
    const [other, { set } = { set: undefined }] = inTheWay;
    const plannedFor = set?.placement?.at ?? set?.placement?.plannedFor ?? at;
    const park = {
      set: { placement: { plannedFor } },
      ...finding('moved', `Gave up its time to ${item.id}.`),
    };
    parked.set(inTheWay, change(other, park, now)[0]);
    return [
      [other, park],
      [item, move],
    ];
  });
}

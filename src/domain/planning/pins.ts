import type { Problem } from '../errors.ts';
import type { Item } from '../items/item.ts';
import { finding, type OtherItem } from '../problems/finding.ts';
import { field, say, type Words } from '../problems/sentence.ts';
import { localTime } from '../schedule/local-time.ts';
import { slotId } from '../slot-run/slot.ts';
import { type Instant, rfc3339 } from '../time.ts';
import type { Snapshot } from './snapshot.ts';

const pinOf = ({ state, placement }: Item) => (state === 'queued' ? placement.at : undefined);

/** The new pins that cannot be had. Changes count in their order, as they will be written. */
export function pinProblems({ channel, items, slots }: Snapshot, changed: Item[], now: Instant): Problem[] {
  const oldPins = new Map(items.map((item) => [item.id, pinOf(item)]));
  const holders = new Map(items.map((item) => [pinOf(item), item.id]));
  const opened = new Set(slots.filter(({ state }) => state !== 'scheduled').map(({ at }) => at));

  return changed.flatMap((item) => {
    const at = pinOf(item);
    if (at === oldPins.get(item.id)) return [];
    holders.delete(oldPins.get(item.id));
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
    if (holder) {
      const words = `${holder} is already pinned to ${when()}, and a slot takes one item. Give another time.`;
      return problem('pin_taken', words, { id: holder, state: 'queued', at: rfc3339(at) });
    }
    return opened.has(at)
      ? problem('slot_opened', `The slot ${slotId(channel.name, at)} has already opened. Give another time.`)
      : [];
  });
}

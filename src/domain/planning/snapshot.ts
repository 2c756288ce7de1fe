import { type Item, isPending } from '../items/item.ts';
import type { Recurrence } from '../recurring/recurrence.ts';
import { History } from '../sameness/history.ts';
import { type Piece, pieceOf } from '../sameness/piece.ts';
import type { Topics } from '../sameness/topics.ts';
import { type Category, categoryAt, slotCategoryOf, weekOf } from '../schedule/categories.ts';
import type { Channel, ChannelState } from '../schedule/channel.ts';
import type { Calendar } from '../schedule/timetable.ts';
import type { Slot } from '../slot-run/slot.ts';
import type { Instant } from '../time.ts';
import { awaitsApproval, type Unread } from './unread.ts';

/** One revision of a channel: all that the planner needs. */
export interface Snapshot extends Calendar {
  channel: Channel;
  state: ChannelState;
  /** The queued and the claimed items. Of a long queue, only those that were needed. */
  items: Item[];
  /** What that leaves out. */
  unread: Unread[];
  /** The rules that have more occurrences than have been made, and those that had. */
  recurrences: Recurrence[];
  /** The items that those follow or announce, in whatever state. One that another channel is expected to
   * publish has that time as its `publishedAt`. */
  prerequisites: Item[];
  /** What the gates may compare these items with, oldest first. */
  history: Piece[];
  topics: Topics;
}

const indexed = new WeakMap<Piece[], History>();

/** A history of one's own to add to. The plans and the gates that judge one change share the work of indexing it. */
export function historyOf({ topics, history }: Snapshot): History {
  const base = indexed.get(history) ?? new History(topics, history);
  indexed.set(history, base);
  return base.fork();
}

export const pinsOf = (items: Item[]): Instant[] =>
  items.flatMap(({ state, placement }) => (state === 'queued' ? (placement.at ?? []) : []));

/** The times of the slots that are past taking a pin. One that found nothing to send looks again at its time. */
export const closedTimes = (slots: Slot[]): Instant[] =>
  slots.filter(({ state, resting }) => state !== 'scheduled' && !resting).map(({ at }) => at);

/** The times that nothing more can be pinned to. */
export const takenTimes = ({ pins, slots }: Calendar): Set<Instant> =>
  new Set([...pins, ...closedTimes(slots)]);

/** The snapshot as it would be with these items added, or changed to this form. */
export function withItems(snapshot: Snapshot, changed: Item[]): Snapshot {
  if (changed.length === 0) return snapshot;
  const byId = new Map([...snapshot.items, ...changed].map((item) => [item.id, item]));
  const items = [...byId.values()].filter(isPending);
  const prerequisites = [...snapshot.prerequisites, ...changed.filter((item) => !isPending(item))];
  const pieces = changed.flatMap((item) =>
    item.publishedAt === undefined ? [] : pieceOf(item, snapshot.channel, item.publishedAt),
  );
  const history =
    pieces.length === 0 ? snapshot.history : [...snapshot.history, ...pieces].sort((a, b) => a.at - b.at);
  return { ...snapshot, items, prerequisites, history, pins: pinsOf(items) };
}

/** The part of a snapshot that bears on one category's slots: their stock, and the pins that take them. */
export function stockOf({ channel, items, unread }: Snapshot, category: Category) {
  const isOurs = (item: Item) => {
    const { at } = item.placement;
    return (at === undefined ? slotCategoryOf(item, channel) : categoryAt(channel, at)) === category;
  };
  return {
    week: weekOf(channel, category),
    items: items.filter(isOurs),
    unread: unread.filter(({ after }) => isOurs(after)),
  };
}

/** The queued items that were read, and await approval. */
export const unapprovedIn = ({ channel, items }: Snapshot): Item[] =>
  items.filter((item) => item.state === 'queued' && awaitsApproval(item, channel));

/** Those and the unread ones. Pins are listed together, approved or not, so unread pins are left out. */
export const countUnapproved = (snapshot: Snapshot): number =>
  snapshot.unread
    .filter(({ after }) => after.placement.at === undefined && awaitsApproval(after, snapshot.channel))
    .reduce((sum, { count }) => sum + count, unapprovedIn(snapshot).length);

export const withRecurrences = (snapshot: Snapshot, changed: Recurrence[]): Snapshot => ({
  ...snapshot,
  recurrences: [...new Map([...snapshot.recurrences, ...changed].map((each) => [each.id, each])).values()],
});

export function itemsById({ prerequisites, items }: Snapshot): Map<string, Item> {
  const byId = new Map<string, Item>();
  for (const item of prerequisites.concat(items)) byId.set(item.id, item);
  return byId;
}

import { lookBack } from '../../domain/gates/earlier-pieces.ts';
import { prerequisitesOf } from '../../domain/gates/index.ts';
import type { Item } from '../../domain/items/item.ts';
import { pinsOf, type Snapshot } from '../../domain/planning/snapshot.ts';
import type { Topics } from '../../domain/sameness/topics.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Calendar } from '../../domain/schedule/timetable.ts';
import type { Draw } from '../../domain/slot-run/ledger.ts';
import { isFinal, isPremature, type Slot } from '../../domain/slot-run/slot.ts';
import type { Instant } from '../../domain/time.ts';
import type { Transaction } from '../engine/transaction.ts';
import { holdRevision, readChannelState, readHorizon } from './channels.ts';
import { listPieces, readRecentPieces } from './history.ts';
import { listItems, listPinned, readItem, walkLane } from './items.ts';
import { listSlots, listUnfinished } from './slots.ts';

export async function readCalendar(
  tx: Transaction,
  channel: Channel,
  pins: Instant[],
  now: Instant,
): Promise<Calendar & { premature: Slot[] }> {
  const horizon = await readHorizon(tx, channel.name);
  const since = pins.reduce((a, b) => Math.min(a, b), Math.min(now - channel.grace, horizon?.through ?? now));
  const older = await listUnfinished(tx, channel.name, since - 1);
  const slots = [...older, ...(await listSlots(tx, channel.name, since))];
  const premature = slots.filter((slot) => isPremature(slot, now));
  return { horizon, pins, premature, slots: slots.filter((slot) => !isPremature(slot, now)) };
}

/** Limits a snapshot to the front of the queue and the newest history, so that its cost does not grow with them. */
export interface Bounds {
  /** Pins and labels after this are left out. */
  until: Instant;
  itemsPerLane: number;
}

/** Holds the queue's revision, so whatever is then committed was decided on a queue that still stands. */
export async function readSnapshot(
  tx: Transaction,
  channel: Channel,
  topics: Topics,
  now: Instant,
  bounds?: Bounds,
): Promise<Snapshot> {
  await holdRevision(tx, channel.name);
  const state = await readChannelState(tx, channel.name);
  const queued = await (bounds ? listFront(tx, channel, now, bounds) : listItems(tx, channel.name, 'queued'));
  const calendar = await readCalendar(tx, channel, pinsOf(queued), now);
  // These come by way of their slots, so that a claim made between two reads cannot leave a slot without its item.
  const claimed = await Promise.all(
    calendar.slots
      .filter((slot) => !isFinal(slot))
      .map(({ itemId }) => (itemId ? readItem(tx, itemId) : undefined)),
  );
  const items = new Map(queued.map((item) => [item.id, item]));
  for (const item of claimed) if (item) items.set(item.id, { ...item, state: 'claimed' });
  const prerequisites = await readPrerequisites(tx, [...items.values()]);
  const history = bounds
    ? (await readRecentPieces(tx, channel, now - lookBack(channel, [...items.values()]))).reverse()
    : await listPieces(tx, channel);
  return { ...calendar, channel, state, topics, items: [...items.values()], prerequisites, history };
}

/** The pins and the head of each lane. An item may come twice. */
async function listFront(tx: Transaction, channel: Channel, now: Instant, bounds: Bounds): Promise<Item[]> {
  const { name, approval, plannedFor, grace } = channel;
  const items = await listPinned(tx, name, bounds.until);
  const heads: Draw[] = [{ lane: 'planned' }, { lane: 'open' }, { lane: 'reserve' }];
  // The labels of the coming slots go first, however many overdue ones lie ahead of them in the lane.
  if (plannedFor === 'keep') heads.push({ lane: 'planned', since: now - grace });
  // A lane whose head waits for approval may have approved items far behind it, and those are what slots draw.
  for (const approved of approval ? [undefined, true] : [undefined]) {
    for (const head of heads) {
      let room = bounds.itemsPerLane;
      for await (const item of walkLane(tx, { ...head, channel: name, dueBy: bounds.until, approved })) {
        items.push(item);
        if (--room === 0) break;
      }
    }
  }
  return items;
}

export async function readPrerequisites(tx: Transaction, items: Item[]): Promise<Item[]> {
  const found = [];
  for (const id of new Set(items.flatMap(prerequisitesOf))) found.push((await readItem(tx, id)) ?? []);
  return found.flat();
}

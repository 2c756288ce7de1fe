import type { Item } from '../domain/items/item.ts';
import { type Plan, plan } from '../domain/planning/planner.ts';
import { pinsOf, type Snapshot } from '../domain/planning/snapshot.ts';
import type { Channel } from '../domain/schedule/channel.ts';
import type { Slot } from '../domain/slot-run/slot.ts';
import { DAY, type Instant } from '../domain/time.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { Transaction } from '../store/engine/transaction.ts';
import { readChannelState } from '../store/rows/channels.ts';
import { readRecentPieces } from '../store/rows/history.ts';
import { listPinned, readItem, walkLane } from '../store/rows/items.ts';
import { readCalendar, readPrerequisites } from '../store/rows/snapshot.ts';

// These bound the cost, whatever the size of the queue. A lane is read well past the slots that are judged,
// so that running off its end is not taken for a gap.
const DAYS_AHEAD = 7;
const SLOTS_AHEAD = 50;
const ITEMS_PER_LANE = 150;

export interface Outlook {
  snapshot: Snapshot;
  /** The slots that were judged, as they are expected to end. */
  coming: Slot[];
  predictions: Plan['predictions'];
  /** The time of the first of them that cannot be filled. */
  gapAt?: Instant;
  /** The same for the cadence alone, since no stock would fill a one-off. */
  emptyAt?: Instant;
  /** The items at the front that wait for approval. */
  unapproved: Item[];
}

/** Plans the front of the queue. */
export async function lookAhead(runtime: Runtime, channel: Channel): Promise<Outlook> {
  const now = runtime.clock.now();
  const until = now + DAYS_AHEAD * DAY;
  const snapshot = await readFront(runtime, channel, now, until);
  const { slots, predictions } = await plan(snapshot, now, { until });
  const coming = slots.filter(({ at }) => at >= now && at <= until).slice(0, SLOTS_AHEAD);
  const gaps = coming.filter(({ state }) => state === 'breached');
  const emptyAt = gaps.find(({ oneOff }) => !oneOff)?.at;
  const unapproved = channel.approval ? await readUnapproved(runtime, snapshot, until) : [];
  return { snapshot, coming, predictions, gapAt: gaps[0]?.at, emptyAt, unapproved };
}

/** The days until the first slot that the planner cannot fill. With no gap in sight, as far as it looks. */
export const daysOfStock = ({ gapAt }: Pick<Outlook, 'gapAt'>, now: Instant): number =>
  gapAt === undefined ? DAYS_AHEAD : Math.max(0, gapAt - now) / DAY;

async function readLanes(tx: Transaction, channel: string, dueBy: Instant, approvedOnly: boolean) {
  const items: Item[] = [];
  for (const lane of ['planned', 'open', 'reserve'] as const) {
    let room = ITEMS_PER_LANE;
    for await (const item of walkLane(tx, { channel, lane, dueBy }, { approvedOnly })) {
      items.push(item);
      if (--room === 0) break;
    }
  }
  return items;
}

async function readUnapproved({ store }: Runtime, { channel, items }: Snapshot, until: Instant) {
  const drawn = await readLanes(new Transaction(store), channel.name, until, false);
  // The snapshot adds the pins, which it holds whether approved or not.
  return [...items, ...drawn].filter(({ state, approved }) => state === 'queued' && !approved);
}

/** A snapshot of only the front of the queue, and of the newest history. */
async function readFront(
  runtime: Runtime,
  channel: Channel,
  now: Instant,
  until: Instant,
): Promise<Snapshot> {
  const tx = new Transaction(runtime.store);
  const { name, approval: approvedOnly, siblingWindow } = channel;
  const items = new Map<string, Item>();
  const pinned = await listPinned(tx, name, until);
  for (const item of [...pinned, ...(await readLanes(tx, name, until, approvedOnly))])
    items.set(item.id, item);
  const calendar = await readCalendar(tx, channel, pinsOf(pinned), now);
  for (const { itemId, state } of calendar.slots) {
    const item = itemId && (state === 'in_flight' || state === 'unconfirmed') && (await readItem(tx, itemId));
    if (item) items.set(item.id, { ...item, state: 'claimed' });
  }
  return {
    ...calendar,
    channel,
    state: await readChannelState(tx, name),
    topics: runtime.settings.topics,
    items: [...items.values()],
    prerequisites: await readPrerequisites(tx, [...items.values()]),
    history: (await readRecentPieces(tx, name, now - siblingWindow)).reverse(),
  };
}

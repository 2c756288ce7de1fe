import pMap from 'p-map';
import { lookBack } from '../../../domain/gates/earlier-pieces.ts';
import { prerequisitesOf } from '../../../domain/gates/index.ts';
import { type Item, isPending, laneOf } from '../../../domain/items/item.ts';
import { pinsOf, type Snapshot } from '../../../domain/planning/snapshot.ts';
import type { Unread } from '../../../domain/planning/unread.ts';
import { hintKeys, twinKeys } from '../../../domain/sameness/keys.ts';
import type { Topics } from '../../../domain/sameness/topics.ts';
import type { Channel } from '../../../domain/schedule/channel.ts';
import type { Calendar } from '../../../domain/schedule/timetable.ts';
import { isFinal, isPremature, type Slot } from '../../../domain/slot-run/slot.ts';
import { ceilToSecond, type Instant } from '../../../domain/time.ts';
import { Transaction } from '../../engine/transaction.ts';
import { readChannelState, readHorizon } from '../channels.ts';
import { readHistoryFor } from '../history.ts';
import { listItems, partOf, readItem } from '../items.ts';
import { withStoredLimits } from '../limits.ts';
import { listRecurrences } from '../recurrences.ts';
import { listSlots, listUnfinished } from '../slots.ts';
import { readFront, readNeighbours, type Stretch } from './front.ts';
import { ifQueuedIn, readByHints, readFollowers, readLastToExpire } from './hinted.ts';
import { countIn, readTally, type Tally } from './tally.ts';

/** A queue up to this long is read whole. */
const SHORT_QUEUE = 200;
/** How many items on each side of a changed one are read, to be compared with it by their wording. */
const NEIGHBOURS = 100;
/** Looking around one item costs about as much as reading this many. */
const COST_OF_LOOKING = 200;
const READS_AT_ONCE = 16;

/** How much of a long queue to read. */
export interface Sight {
  /** How many items of each lane. */
  depth: number;
  /** Items to have in the snapshot wherever they stand, if they are still queued. */
  also?: Item[];
  /** Items in the form that a change would give them. All that bears on the change is read as well. */
  changed?: Item[];
}

export const WHOLE: Sight = { depth: Number.POSITIVE_INFINITY };

/** The one reader of a channel for the planner. Whoever will write on its strength holds the revision first. */
export async function readSnapshot(
  tx: Transaction,
  channel: Channel,
  topics: Topics,
  now: Instant,
  sight: Sight,
): Promise<Snapshot> {
  const [state, recurrences, { front, queued = front, stretches = [], tally = {} }] = await Promise.all([
    readChannelState(tx, channel.name),
    listRecurrences(tx, channel.name),
    readQueued(tx, channel, topics, now, sight),
  ]);
  const calendar = await readCalendar(tx, channel, pinsOf(queued), now);
  // These come by way of their slots, so that a claim made between two reads cannot leave a slot without its item.
  const claimed = await Promise.all(
    calendar.slots
      .filter((slot) => !isFinal(slot))
      .map(({ itemId }) => (itemId ? readItem(tx, itemId) : undefined)),
  );
  const byId = new Map(queued.map((item) => [item.id, item]));
  for (const item of claimed) if (item) byId.set(item.id, { ...item, state: 'claimed' });
  const items = [...byId.values()];
  const changed = sight.changed?.filter(isPending) ?? [];
  const prerequisites = await readPrerequisites(tx, items.concat(changed), byId);
  const judged = [front, claimed.flatMap((item) => item ?? []), changed].flat();
  // The queue's revision stands for the history too, so nothing need be guarded.
  const since = now - lookBack(channel, judged);
  const history = await readHistoryFor(
    new Transaction(tx.store),
    channel,
    topics,
    since,
    judged,
    prerequisites,
  );
  const unread = counted(stretches, items, tally);
  return {
    ...calendar,
    channel: await withStoredLimits(tx, channel),
    state,
    recurrences,
    topics,
    items,
    unread,
    prerequisites,
    history,
  };
}

interface Queued {
  /** The items that a plan can reach. */
  front: Item[];
  /** Of a long queue: those, and the others that were read. */
  queued?: Item[];
  stretches?: Stretch[];
  tally?: Tally;
}

async function readQueued(
  tx: Transaction,
  channel: Channel,
  topics: Topics,
  now: Instant,
  sight: Sight,
): Promise<Queued> {
  const { depth, also = [], changed = [] } = sight;
  const whole = async () => ({ front: await listItems(tx, channel.name, 'queued') });
  const tally = Number.isFinite(depth) ? await readTally(tx.store, channel.name) : undefined;
  const cost = Math.max(SHORT_QUEUE, depth, (changed.length - 1) * COST_OF_LOOKING);
  if (!tally || countIn(tally, 'queued#') <= cost) return whole();

  const { items: front, stretches } = await readFront(tx, channel, now, depth);
  // Where labels pin, one that has yet to be pinned takes its slot from all the others.
  const hasLabels = stretches.some(({ after }) => laneOf(after.placement) === 'planned');
  if (channel.plannedFor === 'pin' && hasLabels) return whole();
  const known = new Set(front.map(({ id }) => id));
  const keys = [
    ...front.flatMap((item) => hintKeys(item, channel, topics)),
    ...changed.filter(isPending).flatMap((item) => twinKeys(item, channel, topics).sought),
  ];
  const [hinted, timed, stored] = await Promise.all([
    readByHints(tx, channel.name, keys, known),
    changed.length > 0 ? readLastToExpire(tx, channel, now, known) : [],
    Promise.all([...also, ...changed].map(({ id }) => readItem(tx, id))),
  ]);
  if (!hinted || !timed || stored.some((item) => item && mayCloseCircle(item, changed))) return whole();
  const others = stored.flatMap(ifQueuedIn(channel.name));
  const followers = await readFollowers(tx, channel.name, changed.length > 0 ? [...others, ...hinted] : []);
  if (!followers) return whole();
  // A change is felt at the place that an item leaves, and at the one that it takes.
  const places = [
    ...(changed.length > 0 ? others : []),
    ...changed.filter(isPending).map((item) => asPlaced(item, channel)),
  ];
  const neighbours = await Promise.all(places.map((item) => readNeighbours(tx, item, NEIGHBOURS)));
  const all = [front, hinted, timed, others, followers, ...neighbours].flat();
  const queued = [...new Map(all.map((item) => [item.id, item])).values()];
  return { front, queued, stretches, tally };
}

/** Whether a stored item is to follow something new, which may lead back to it by way of any part of the queue. */
const mayCloseCircle = (stored: Item, changed: Item[]): boolean =>
  changed
    .filter(({ id }) => id === stored.id)
    .flatMap(prerequisitesOf)
    .some((id) => !prerequisitesOf(stored).includes(id));

/** Where labels pin, a labelled item's place is among the pins. */
function asPlaced(item: Item, { plannedFor: mode }: Channel): Item {
  const { plannedFor = 0 } = item.placement;
  const pins = mode === 'pin' && laneOf(item.placement) === 'planned';
  return pins ? { ...item, placement: { at: ceilToSecond(plannedFor) } } : item;
}

/** What a part has beyond the items in hand is shared among its stretches. */
const counted = (stretches: Stretch[], queued: Item[], tally: Tally): Unread[] =>
  stretches.map((stretch) => {
    const part = partOf(stretch.after);
    const rest = countIn(tally, part) - queued.filter((item) => partOf(item) === part).length;
    const sharers = stretches.filter(({ after }) => partOf(after) === part).length;
    return { ...stretch, count: Math.max(0, Math.round(rest / sharers)) };
  });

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

/** The items that these follow or announce, apart from those that are `known`. */
export async function readPrerequisites(
  tx: Transaction,
  items: Item[],
  known: ReadonlyMap<string, Item> = new Map(),
): Promise<Item[]> {
  const ids = [...new Set(items.flatMap(prerequisitesOf))].filter((id) => !known.has(id));
  const found = await pMap(ids, (id) => readItem(tx, id), { concurrency: READS_AT_ONCE });
  return found.filter((item) => item !== undefined);
}

import { pMapIterable } from 'p-map';
import { placeOf } from '../../destinations/index.ts';
import { Failure } from '../../domain/errors.ts';
import { ITEM_STATES, type Item } from '../../domain/items/item.ts';
import { isFinal, isPremature, type Slot } from '../../domain/slot-run/slot.ts';
import { SECOND } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { holdRevision, readChannelState, readSendLock } from '../../store/rows/channels.ts';
import { listItems, pagesOfPublished, readItem, readItemTrail } from '../../store/rows/items.ts';
import { listRecurrences } from '../../store/rows/recurrences.ts';
import { listUnfinished, pagesOfSlots, readSlotTrail } from '../../store/rows/slots.ts';
import type { ExportRecord, ItemRecord, SlotStory } from './records.ts';

const TRIES = 30;
const AT_ONCE = { concurrency: 16 };

/**
 * One channel's records, while an engine may be running it. What can still change is read at one revision of
 * the queue. The rest (outcomes, published items, trails) only grows, so it is streamed, less what grew since.
 */
export async function* channelRecords(runtime: Runtime, channel: string): AsyncGenerator<ExportRecord> {
  const { store, clock } = runtime;
  const { state, lock, unsent, unfinished, recurrences } = await readChanging(runtime, channel);
  const fresh = () => new Transaction(store);

  async function story(slot: Slot): Promise<SlotStory> {
    const trail = await readSlotTrail(fresh(), slot.id);
    return { slot: { ...slot, preparation: undefined, timerAt: undefined }, trail: trail.slice(0, slot.seq) };
  }

  async function itemRecord(
    { traits: _, ...item }: Item,
    slot = unfinished.get(item.slotId ?? ''),
  ): Promise<ItemRecord> {
    const trail = item.seq > 1 ? (await readItemTrail(fresh(), item)).slice(1, item.seq) : [];
    const send =
      lock?.itemId === item.id ? { place: placeOf(lock.target), attempts: lock.attempts } : undefined;
    return { type: 'item', item, trail, heldBy: slot && (await story(slot)), send };
  }

  async function slotRecord(slot: Slot): Promise<ExportRecord> {
    const item = slot.itemId === undefined ? undefined : await readItem(fresh(), slot.itemId);
    return item ? itemRecord(item, slot) : { type: 'slot', ...(await story(slot)) };
  }

  const hadEnded = (slot: Slot) =>
    isFinal(slot) &&
    !unfinished.has(slot.id) &&
    !unsent.has(slot.itemId ?? '') &&
    !isPremature(slot, clock.now());

  yield { type: 'channel', ...state };
  for await (const slots of pagesOfSlots(store, channel)) {
    yield* pMapIterable(slots.filter(hadEnded), slotRecord, AT_ONCE);
  }
  const searching = [...unfinished.values()].filter(({ state }) => state === 'substitute_search');
  yield* pMapIterable(searching, slotRecord, AT_ONCE);
  for await (const items of pagesOfPublished(store, channel)) {
    const slotless = items.filter(({ id, slotId }) => slotId === undefined && !unsent.has(id));
    yield* pMapIterable(slotless, (item) => itemRecord(item), AT_ONCE);
  }
  yield* pMapIterable([...unsent.values()].sort(byRank), (item) => itemRecord(item), AT_ONCE);
  for (const recurrence of recurrences) yield { type: 'recurrence', channel, recurrence };
}

const order = (a: string, b: string) => Number(a > b) - Number(a < b);

const byRank = (a: Item, b: Item) => order(a.rank, b.rank) || order(a.id, b.id);

const byId = <T extends { id: string }>(list: T[]) => new Map(list.map((each) => [each.id, each]));

async function readChanging({ store, clock }: Runtime, channel: string) {
  for (let tries = 0; tries < TRIES; tries++) {
    const revision = new Transaction(store);
    await holdRevision(revision, channel);
    const tx = new Transaction(store);
    const state = await readChannelState(tx, channel);
    // Taking the lock bumps no revision. Read first, it names no attempt that its slot's trail lacks.
    const lock = await readSendLock(tx, channel);
    const unfinished = byId(await listUnfinished(tx, channel));
    const states = ITEM_STATES.filter((state) => state !== 'published');
    const unsent = byId((await Promise.all(states.map((state) => listItems(tx, channel, state)))).flat());
    const recurrences = await listRecurrences(tx, channel);
    if (!(await revision.isStale())) return { state, lock, unfinished, unsent, recurrences };
    await clock.sleepUntil(clock.now() + (tries * SECOND) / 20);
  }
  throw new Failure('outside', `The queue of ${channel} kept changing while it was being read. Try again.`);
}

import type { Objection } from '../gates/gate.ts';
import type { Item, ItemMove, Lane } from '../items/item.ts';
import type { Notice } from '../notices/notice.ts';
import type { Words } from '../problems/sentence.ts';
import type { Category } from '../schedule/categories.ts';
import type { Channel, ChannelState } from '../schedule/channel.ts';
import type { Instant } from '../time.ts';
import type { Move, Slot } from './slot.ts';

export type DrawnLane = Exclude<Lane, 'pinned'>;

/** A part of the queue that a slot may take from. */
export interface Draw {
  lane: DrawnLane;
  /** The category of the slots whose stock this is. */
  category: Category;
  /** In the planned lane: the first label and the last. In the evergreen lane, rests must be over by the last. */
  since?: Instant;
  dueBy?: Instant;
  /** Only the items that await approval, which are otherwise left out. */
  unapproved?: true;
}

/**
 * One channel's slots and items, as the rules of a slot's run see them. A real run keeps them in the store and the
 * planner keeps them in memory; the rules are the same code, which is why the forecast comes true.
 */
export interface Ledger {
  readonly channel: Channel;
  readonly state: ChannelState;
  now(): Instant;
  /** The item that a slot holds. */
  heldBy(slot: Slot): Promise<Item | undefined>;
  pinnedTo(slot: Slot): Promise<Item | undefined>;
  /** The times, up to `until` at least, that queued items are pinned to. */
  pinTimes(until: Instant): Promise<Instant[]>;
  /** The queued items of a draw, in their order. */
  draw(draw: Draw): Iterable<Item> | AsyncIterable<Item>;
  /** The queued items that may share a topic key or a source with `item`. */
  possibleSiblings(item: Item): Iterable<Item> | AsyncIterable<Item>;
  /** What every gate has to say against sending `item` at `sendAt`. */
  objections(item: Item, sendAt: Instant): Promise<Objection[]>;

  moveSlot(slot: Slot, move: Move): Slot;
  /** For bookkeeping that is no part of the slot's story. */
  updateSlot(slot: Slot, set: Move['set']): Slot;
  moveItem(item: Item, move: ItemMove): Item;
  /** Queues an evergreen's next occurrence, if it is to have one. */
  queueReturn(published: Item): Promise<void>;
  notify(slot: Slot, kind: Notice['kind'], words: Words): void;
  /** False when one more item's changes might not fit in the same commit. */
  hasRoom(): boolean;
  /** Commits what has been done so far, if there is no such room. */
  makeRoom(): Promise<void>;
}

/** The objection that decides. Waiting comes first: an item is not refused before its turn has come. */
export async function decidingObjection(
  ledger: Ledger,
  item: Item,
  sendAt: Instant,
): Promise<Objection | undefined> {
  const objections = await ledger.objections(item, sendAt);
  return objections.find(({ action }) => action === 'wait') ?? objections[0];
}

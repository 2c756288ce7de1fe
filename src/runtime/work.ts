import { isPastFresh } from '../domain/engagement/pace.ts';
import { Failure } from '../domain/errors.ts';
import { change, type Item, type ItemMove } from '../domain/items/item.ts';
import type { Notice } from '../domain/notices/notice.ts';
import { say, type Words } from '../domain/problems/sentence.ts';
import { lookupKeys } from '../domain/sameness/keys.ts';
import { type Piece, pieceOf, withTraits } from '../domain/sameness/piece.ts';
import { advance, isFilled, type Move, type Slot, type SlotEvent } from '../domain/slot-run/slot.ts';
import { channelNamed } from '../settings/schema.ts';
import { Transaction } from '../store/engine/transaction.ts';
import { saveAddress } from '../store/rows/addresses.ts';
import { restartCounting } from '../store/rows/engagement.ts';
import { bumpHistory, savePiece } from '../store/rows/history.ts';
import { createItem, saveItem } from '../store/rows/items.ts';
import { saveSlot } from '../store/rows/slots.ts';
import { clearCauses, completeNotice, deliver, storeNotice } from './notices.ts';
import type { Runtime } from './runtime.ts';

class Conflict extends Error {
  override readonly name = 'Conflict';
}

/** One read, decide and write. A change of state and its trail entry cannot be written apart. */
export class Work {
  readonly runtime: Runtime;
  readonly tx: Transaction;
  /** What this work has published, which a read of the history would not show yet. */
  readonly published: Piece[] = [];
  readonly #grownHistories = new Set<string>();
  #transitions: [Slot, SlotEvent][] = [];
  #raised: [Slot, Notice][] = [];
  #notices: Notice[] = [];

  constructor(runtime: Runtime) {
    this.runtime = runtime;
    this.tx = new Transaction(runtime.store);
  }

  now = () => this.runtime.clock.now();

  hasRoom = () => this.tx.hasRoom();

  moveSlot(slot: Slot, move: Move): Slot {
    const [moved, event] = advance(slot, move, this.now());
    saveSlot(this.tx, moved, { ...event, by: this.runtime.actor });
    this.#transitions.push([moved, event]);
    return moved;
  }

  updateSlot(slot: Slot, set: Move['set']): Slot {
    const updated = { ...slot, ...set };
    saveSlot(this.tx, updated);
    return updated;
  }

  moveItem(item: Item, move: ItemMove): Item {
    const [moved, event] = change(item, move, this.now());
    saveItem(this.tx, item, this.#asStored(moved), { ...event, by: this.runtime.actor });
    this.remember(moved);
    return moved;
  }

  createItem(item: Item): void {
    createItem(this.tx, this.#asStored(item));
    this.remember(item);
  }

  #asStored = (item: Item) => withTraits(item, channelNamed(this.runtime.settings, item.channel));

  /** Tells the gates of an item, if it has been published, and notes which posts are its own. */
  remember(item: Item): void {
    saveAddress(this.tx, item);
    if (item.publishedAt === undefined) return;
    const { settings } = this.runtime;
    const channel = channelNamed(settings, item.channel);
    const piece = pieceOf(item, channel, item.publishedAt);
    savePiece(this.tx, item.channel, piece, lookupKeys(item, channel, settings.topics));
    // History, or a restored post: the keeper would not look so far back for up to a week.
    if (channel.rules.publishes === 'posts' && isPastFresh(this.now() - item.publishedAt))
      restartCounting(this.tx, item.channel);
    this.#grownHistories.add(item.channel);
    this.published.push(piece);
  }

  notify(slot: Slot, kind: Notice['kind'], words: Words): void {
    this.#raised.push([
      slot,
      { kind, at: this.now(), channel: slot.channel, slotId: slot.id, ...say`${words}` },
    ]);
  }

  announce(notice: Notice): void {
    storeNotice(this.tx, this.runtime, notice);
    this.#notices.push(notice);
  }

  /** For work too large for one commit. Each part must leave things whole, as the rest may never follow. */
  async commitIfFull(): Promise<void> {
    if (!this.hasRoom()) await this.commit();
  }

  async commit(): Promise<void> {
    for (const channel of this.#grownHistories) await bumpHistory(this.tx, channel);
    this.#grownHistories.clear();
    for (const [slot] of this.#transitions) if (isFilled(slot)) await clearCauses(this.tx, slot);
    for (const [slot, bare] of this.#raised.splice(0)) {
      const notice = await completeNotice(this.tx, slot, bare);
      if (notice) this.announce(notice);
    }
    if ((await this.tx.commit()) === 'conflict') throw new Conflict();
    for (const [slot, event] of this.#transitions.splice(0)) this.runtime.observer.transition(slot, event);
    await deliver(this.runtime, this.#notices.splice(0));
  }
}

const TRIES = 60;
const TRIES_WITHOUT_PAUSE = 3;

/** Runs `decide` and commits what it wrote. If anything it relied on has changed, it runs again from the start. */
export async function transact<T>(runtime: Runtime, decide: (work: Work) => Promise<T>): Promise<T> {
  for (let tries = 1; tries <= TRIES; tries++) {
    const work = new Work(runtime);
    try {
      const result = await decide(work).catch((error: unknown) => blameTornRead(work, error));
      await work.commit();
      return result;
    } catch (error) {
      if (!(error instanceof Conflict)) throw error;
    }
    const pause = Math.ceil(Math.random() * 10 * (tries - TRIES_WITHOUT_PAUSE));
    if (pause > 0) await runtime.clock.sleepUntil(runtime.clock.now() + pause);
  }
  throw new Failure('outside', 'The queue kept changing while this was being written. Try again.');
}

/** Rows are read one by one, so another's commit between two reads can show a state that never was. */
async function blameTornRead({ tx }: Work, error: unknown): Promise<never> {
  const unplanned = !(error instanceof Conflict || error instanceof Failure);
  // If the store fails now, that failure is the one thing known to be true, and is thrown instead.
  throw unplanned && (await tx.isStale()) ? new Conflict() : error;
}

import { generateKeyBetween } from 'fractional-indexing';
import type { Problem } from '../../domain/errors.ts';
import { prerequisitesOf } from '../../domain/gates/index.ts';
import { change, type Item, type ItemMove, isPending, type NewItem } from '../../domain/items/item.ts';
import { nextRecordKey } from '../../domain/items/record-key.ts';
import { labelsToPin } from '../../domain/planning/pin-policy.ts';
import { makingWay, type Step } from '../../domain/planning/pins.ts';
import { PlanLedger } from '../../domain/planning/plan-ledger.ts';
import { type Review, review, type Strictness } from '../../domain/planning/review.ts';
import { type Snapshot, withItems } from '../../domain/planning/snapshot.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { say } from '../../domain/problems/sentence.ts';
import { keepingToTerms } from '../../domain/recurring/evergreen.ts';
import type { Recurrence } from '../../domain/recurring/recurrence.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { tellSlot } from '../../domain/slot-run/selection.ts';
import type { Slot } from '../../domain/slot-run/slot.ts';
import type { Instant } from '../../domain/time.ts';
import { refuseOldName } from '../../runtime/rename/outdated.ts';
import type { Work } from '../../runtime/work.ts';
import {
  bumpRevision,
  holdRevision,
  readSendLock,
  readTail,
  saveTail,
  type Tail,
} from '../../store/rows/channels.ts';
import { hintRows, saveSiblingHints } from '../../store/rows/history.ts';
import { readSlot } from '../../store/rows/slots.ts';
import { ruleClashes } from '../recurring/clashes.ts';
import { deepening, FIRST_DEPTH, type Reader, readerOf } from '../reports/outlook.ts';
import { surprisesOf, withoutSameContent } from './surprises.ts';
import { writeSteps } from './write-steps.ts';

/** Changes to one channel's queue: gathered, reviewed together against one revision, and only then written. */
export class Proposal {
  /** The instant that the review is made at, however long it takes. */
  readonly now: Instant;
  readonly work: Work;
  #storedTail: Tail;
  #tail: Tail;
  /** For more of the queue than `snapshot` has. Its items are to be read again before they are moved. */
  readonly read: Reader;
  /** The channel as it was read, with the front of its queue. */
  readonly snapshot: Snapshot;
  /** The recurrences that it begins or changes, by id. Each that is stored must have been read through `work`. */
  readonly recurrences = new Map<string, Recurrence>();
  #slots: Slot[];
  readonly #steps: Step[] = [];
  readonly #changed = new Map<string, Item>();
  readonly #vetting = new Map<string, 'entering' | 'moving'>();
  readonly #annotations = new Map<string, Partial<Item>>();
  readonly problems: Problem[] = [];
  readonly warnings: Problem[] = [];

  private constructor(work: Work, now: Instant, read: Reader, snapshot: Snapshot, tail: Tail) {
    this.read = read;
    this.now = now;
    this.work = work;
    this.snapshot = snapshot;
    this.#slots = snapshot.slots;
    this.#storedTail = tail;
    this.#tail = tail;
  }

  static async open(work: Work, channel: Channel): Promise<Proposal> {
    const now = work.now();
    // Whatever is committed was then decided on a queue that still stands.
    await holdRevision(work.tx, channel.name);
    const read = readerOf(work.runtime, channel, now);
    const snapshot = await read({ depth: FIRST_DEPTH });
    refuseOldName(work.runtime, snapshot.state);
    return new Proposal(work, now, read, snapshot, await readTail(work.tx, channel.name));
  }

  /** An item that this proposal adds or changes, in its new form. */
  find(id: string): Item | undefined {
    return this.#changed.get(id);
  }

  get changed(): Item[] {
    return [...this.#changed.values()];
  }

  /** A rank behind every other. */
  nextRank(): string {
    const rank = generateKeyBetween(this.#tail.rank, undefined);
    this.#tail = { ...this.#tail, rank };
    return rank;
  }

  add({ rank = this.nextRank(), ...fields }: NewItem, how: Finding): Item {
    const channel = this.snapshot.channel.name;
    const recordKey = nextRecordKey({ id: fields.id, channel }, this.now, this.#tail.recordKey);
    this.#tail = { ...this.#tail, recordKey };
    const item: Item = {
      ...fields,
      channel,
      rank,
      recordKey,
      added: {
        seq: 1,
        at: this.now,
        by: this.work.runtime.actor,
        to: fields.state,
        ...onTheRecord(how, fields),
      },
      seq: 1,
    };
    return this.include(item);
  }

  /** Adds an occurrence, which comes with its own rank and record key. */
  include(item: Item): Item {
    this.#steps.push([item]);
    this.#changed.set(item.id, item);
    this.#vetting.set(item.id, 'entering');
    return item;
  }

  /** Has an item, even a published one, remember something that changes nothing it says or does. */
  annotate(id: string, fields: Pick<Partial<Item>, 'importedAs' | 'row' | 'origin' | 'group'>): void {
    this.#annotations.set(id, { ...this.#annotations.get(id), ...fields });
  }

  /** Changes an item that is not published. One that a slot has claimed can be changed until its send begins. */
  async move(item: Item, asked: ItemMove, { vet = true } = {}): Promise<Item> {
    // The slot is read ahead of the lock, so that a send which begins after this makes the commit conflict.
    if (item.state === 'claimed') await readSlot(this.work.tx, item.slotId ?? '');
    const lock = item.state === 'claimed' ? await readSendLock(this.work.tx, item.channel) : undefined;
    if (item.state === 'published' || lock?.itemId === item.id) {
      const why = lock ? `its send has begun, in ${lock.slotId}` : 'it has been published';
      this.problems.push({
        itemId: item.id,
        code: 'too_late',
        check: 'too-late',
        message: `It is too late: ${why}.`,
      });
      return item;
    }
    const { channel } = this.snapshot;
    const move = keepingToTerms(
      item,
      withoutSameContent(item, onTheRecord(asked, asked.set)),
      channel,
      this.now,
    );
    const [moved] = change(item, move, this.now);
    this.warnings.push(...surprisesOf(item, moved, channel));
    if (item.state === 'claimed') await this.#foreseeSlot(item, move);
    this.#steps.push([item, move]);
    this.#changed.set(item.id, moved);
    const enters = moved.content !== item.content || !isPending(item);
    if (vet) this.#vetting.set(item.id, enters ? 'entering' : 'moving');
    return moved;
  }

  /** `companions` are the items that the same request adds to other channels. */
  async review(strictness: Strictness, companions: (id: string) => Item | undefined): Promise<Review> {
    const asked = this.changed;
    const around = await this.read({ depth: FIRST_DEPTH, changed: asked });
    for (const [item, move] of labelsToPin(withItems(around, asked), this.now)) {
      if (!this.#changed.has(item.id)) continue;
      await this.move(item, move, { vet: false });
      if (move.to) this.warnings.push({ itemId: item.id, ...finding(move.code, say`Held. ${move}`) });
    }
    const items = this.changed;
    const elsewhere = items.flatMap(prerequisitesOf).flatMap((id) => companions(id) ?? []);
    const change = {
      items,
      entering: this.#vetted('entering'),
      moving: this.#vetted('moving'),
      recurrences: [...this.recurrences.values()],
      slots: this.#slots,
    };
    const { problems, warnings, ...effects } = await deepening(async (depth) => {
      const read = depth === FIRST_DEPTH ? around : await this.read({ depth, changed: items });
      const before = { ...read, prerequisites: [...read.prerequisites, ...elsewhere] };
      return review(before, change, this.now, { ...strictness, reach: depth });
    });
    return {
      problems: [...this.problems, ...problems, ...(await ruleClashes(this))],
      warnings: [...this.warnings, ...warnings],
      ...effects,
    };
  }

  async write({ atomic = false, boundTo }: { atomic?: boolean; boundTo: string[] }): Promise<void> {
    const { channel } = this.snapshot;
    await this.#saveHints();
    this.#saveTail();
    const steps = makingWay(this.#steps, this.now);
    await writeSteps(
      this.work,
      channel,
      { steps, recurrences: this.recurrences, annotations: this.#annotations, boundTo },
      atomic,
    );
  }

  /** Makes the next commit depend on all that was read here, though the items may be written in a later one. */
  bind(): void {
    bumpRevision(this.work.tx, this.snapshot.channel.name);
    this.#saveTail();
  }

  #saveTail(): void {
    if (this.#tail !== this.#storedTail) saveTail(this.work.tx, this.snapshot.channel.name, this.#tail);
    this.#storedTail = this.#tail;
  }

  #saveHints(): Promise<void> {
    const { channel, topics } = this.snapshot;
    const hints = this.#vetted('entering').flatMap((item) => hintRows(item, channel, topics));
    return saveSiblingHints(this.work.runtime.store, hints);
  }

  #vetted(how: 'entering' | 'moving'): Item[] {
    return this.changed.filter((item) => isPending(item) && this.#vetting.get(item.id) === how);
  }

  async #foreseeSlot(item: Item, move: ItemMove): Promise<void> {
    const ledger = new PlanLedger(this.snapshot, this.now);
    const tell = this.#slots.map((slot) =>
      slot.id === item.slotId ? tellSlot(ledger, slot, item, move) : slot,
    );
    const slots = await Promise.all(tell);
    const state = slots.find(({ id }) => id === item.slotId)?.state;
    if (state !== 'in_flight') {
      const outcome = state === 'substitute_search' ? 'will look for a substitute' : `is now ${state}`;
      this.warnings.push({
        code: 'left_slot',
        itemId: item.id,
        message: `The slot ${item.slotId} had claimed it, and ${outcome}.`,
      });
    }
    this.#slots = slots;
  }
}

const onTheRecord = <T extends Finding>(entry: T, { content }: Partial<Item> = {}): T =>
  content?.allowRepeat ? { ...entry, ...say`${entry} A repeat is allowed: ${content.allowRepeat}` } : entry;

import type { Objection } from '../gates/gate.ts';
import { isTimed, mayWait, objectionsTo } from '../gates/index.ts';
import { byPlace, change, type Item, type ItemMove, type ItemState, isPending } from '../items/item.ts';
import { type Finding, findingIn } from '../problems/finding.ts';
import { restsUntil, returnOf } from '../recurring/evergreen.ts';
import { MADE_AHEAD } from '../recurring/recurrence.ts';
import type { History } from '../sameness/history.ts';
import { hintKeys, siblingKeys } from '../sameness/keys.ts';
import { pieceOf } from '../sameness/piece.ts';
import type { Topics } from '../sameness/topics.ts';
import type { Channel, ChannelState } from '../schedule/channel.ts';
import { type Draw, decidingObjection, type Ledger } from '../slot-run/ledger.ts';
import { afterMove, type Move, parseSlotId, type Slot } from '../slot-run/slot.ts';
import { type Instant, SECOND } from '../time.ts';
import { Lanes } from './lanes.ts';
import type { ToCome } from './occurrences.ts';
import { historyOf, itemsById, type Snapshot } from './snapshot.ts';
import { lastInSight, OutOfSight, pinsKnownUntil, type Unread } from './unread.ts';

/** How an item is expected to leave the queue, and in which slot. */
export interface Prediction extends Finding {
  state: ItemState;
  slotId: string;
  at: Instant;
}

/** The ledger in memory, with a clock that the planner winds forward. */
export class PlanLedger implements Ledger {
  readonly channel: Channel;
  readonly state: ChannelState;
  readonly predictions = new Map<string, Prediction>();
  /** The occurrences that exist only in the plan. */
  readonly foreseen = new Map<string, Item>();
  readonly toCome: ToCome;
  readonly #items: Map<string, Item>;
  readonly #topics: Topics;
  readonly #history: History;
  readonly #assumeInTime?: Set<string>;
  readonly #unread: Unread[];
  /** Last in line first. */
  readonly #filed: Item[];
  #bySiblingKey?: Map<string, Set<string>>;
  readonly #pins = new Map<Instant, string>();
  readonly #lanes: Lanes;
  #lastDue = 0;
  #now: Instant;

  constructor(snapshot: Snapshot, now: Instant, assumeInTime?: Set<string>, toCome: ToCome = () => []) {
    this.toCome = toCome;
    this.channel = snapshot.channel;
    this.state = snapshot.state;
    this.#items = itemsById(snapshot);
    this.#topics = snapshot.topics;
    this.#history = historyOf(snapshot);
    this.#assumeInTime = assumeInTime;
    this.#unread = snapshot.unread;
    this.#now = now;
    this.#filed = snapshot.items.toSorted(byPlace).reverse();
    this.#lanes = new Lanes(this.#filed, this.channel);
    for (const item of this.#filed) this.#file(item);
    for (const { publishedAt = 0 } of snapshot.prerequisites)
      this.#lastDue = Math.max(this.#lastDue, publishedAt + SECOND);
  }

  #file(item: Item): void {
    const { at, plannedFor = 0 } = item.placement;
    if (at !== undefined) this.#pins.set(at, item.id);
    this.#lastDue = Math.max(this.#lastDue, at ?? restsUntil(item, this.channel) ?? plannedFor);
  }

  /** Left until a piece with a source or a topic goes out, since it hashes those of the whole queue. */
  #indexSiblings(): Map<string, Set<string>> {
    const index = new Map<string, Set<string>>();
    for (const item of this.#filed) {
      for (const key of hintKeys(item, this.channel, this.#topics))
        index.set(key, (index.get(key) ?? new Set()).add(item.id));
    }
    return index;
  }

  now = (): Instant => this.#now;

  advanceTo(time: Instant): void {
    this.#now = Math.max(this.#now, time);
  }

  /** Whether any item is pinned to, planned for or waiting until `time` or later. */
  hasItemsFor = (time: Instant): boolean => this.#lastDue >= time;

  heldBy = async (slot: Slot) => this.#items.get(slot.itemId ?? '');

  pinnedTo = async (slot: Slot) => this.#queued(this.#pins.get(slot.at));

  async pinTimes(until: Instant): Promise<Instant[]> {
    if (until > pinsKnownUntil(this.#unread)) throw new OutOfSight();
    const times = [...this.#pins].flatMap(([at, id]) => (at <= until && this.#queued(id) ? at : []));
    // By now the keeper would have made these too.
    for (const { at } of this.toCome()) {
      if (at > Math.min(until, this.#now + MADE_AHEAD)) break;
      times.push(at);
    }
    return times;
  }

  isPinned = (at: Instant): boolean => this.#pins.has(at);

  *draw(draw: Draw): Generator<Item> {
    const last = lastInSight(this.#unread, draw, this.channel);
    for (const id of this.#lanes.ids(draw, this.predictions)) {
      const item = this.#queued(id);
      if (item && last && byPlace(item, last) > 0) break;
      if (item) yield item;
    }
    if (last) throw new OutOfSight();
  }

  *possibleSiblings(published: Item): Generator<Item> {
    for (const key of siblingKeys(published, this.channel, this.#topics)) {
      this.#bySiblingKey ??= this.#indexSiblings();
      for (const id of this.#bySiblingKey.get(key) ?? []) {
        const item = this.#queued(id);
        if (item) yield item;
      }
    }
  }

  async objections(item: Item, sendAt: Instant): Promise<Objection[]> {
    const all = objectionsTo(item, {
      channel: this.channel,
      now: this.#now,
      sendAt,
      history: this.#history,
      items: this.#items,
    });
    for (const each of all)
      if (each.action === 'wait') this.#lastDue = Math.max(this.#lastDue, each.until ?? 0);
    if (!this.#assumeInTime?.has(item.id)) return all;
    return all.filter(({ action, check }) => action === 'wait' || !isTimed(check));
  }

  async waiting(): Promise<Map<string, Objection>> {
    const waiting = new Map<string, Objection>();
    for (const item of this.#items.values()) {
      if (item.state !== 'queued' || item.channel !== this.channel.name || !mayWait(item, this.channel))
        continue;
      const objection = await decidingObjection(this, item, this.#now);
      if (objection?.action === 'wait') waiting.set(item.id, objection);
    }
    return waiting;
  }

  moveSlot = afterMove;

  updateSlot = (slot: Slot, set: Move['set']): Slot => ({ ...slot, ...set });

  moveItem(item: Item, move: ItemMove): Item {
    const [moved] = change(item, move, this.#now);
    const { slotId = '' } = move;
    this.#items.set(item.id, moved);
    if (moved.state === 'published')
      this.#history.add({ ...pieceOf(moved, this.channel, this.#now), expected: true });
    if (!isPending(moved)) {
      const at = parseSlotId(slotId)?.at ?? this.#now;
      this.predictions.set(item.id, { state: moved.state, slotId, at, ...findingIn(move) });
    }
    return moved;
  }

  async queueReturn(published: Item): Promise<void> {
    const next = returnOf(published, this.channel, this.#now);
    if (next) this.foresee(next);
  }

  foresee(item: Item): void {
    this.foreseen.set(item.id, item);
    this.#items.set(item.id, item);
    this.#lanes.add(item);
    // A rule may never end, so its occurrences are no reason to plan on.
    if (item.placement.at === undefined) this.#file(item);
    else this.#pins.set(item.placement.at, item.id);
  }

  notify(): void {}

  hasRoom = (): boolean => true;

  async makeRoom(): Promise<void> {}

  #queued(id = ''): Item | undefined {
    const item = this.#items.get(id);
    return item?.state === 'queued' ? item : undefined;
  }
}

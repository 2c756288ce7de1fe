import { byPlace, type Item, laneOf } from '../items/item.ts';
import { restsUntil } from '../recurring/evergreen.ts';
import { slotCategoryOf } from '../schedule/categories.ts';
import type { Channel } from '../schedule/channel.ts';
import type { Draw } from '../slot-run/ledger.ts';
import type { Instant } from '../time.ts';
import { awaitsApproval } from './unread.ts';

/** Each label has a line of its own, as well as its place in the planned lane. */
const nameOf = ({ lane, category, since, dueBy, unapproved }: Draw): string =>
  `${lane} ${since === dueBy ? since : undefined} ${unapproved} ${category ?? ''}`;

/** The planner's copy of the lanes. As in the store, a draw costs the same however long the queue is. */
export class Lanes {
  /** Each is last in line first, so that the items used up drop off the end at no cost. */
  readonly #lines = new Map<string, Item[]>();
  readonly #restEnds = new Map<string, Instant>();
  readonly #channel: Channel;

  /** `items` are last in line first. */
  constructor(items: Item[], channel: Channel) {
    this.#channel = channel;
    for (const item of items) for (const line of this.#linesOf(item)) line.push(item);
  }

  add(item: Item): void {
    for (const line of this.#linesOf(item)) {
      const place = line.findIndex((other) => byPlace(other, item) < 0);
      line.splice(place < 0 ? line.length : place, 0, item);
    }
  }

  /** The ids of a draw, in order. Those in `gone` have left the queue for good, and may be left out. */
  *ids(draw: Draw, gone: { has(id: string): boolean }): Generator<string> {
    const line = this.#lines.get(nameOf(draw)) ?? [];
    const { since = Number.NEGATIVE_INFINITY, dueBy = Number.POSITIVE_INFINITY } = draw;
    while (gone.has(line.at(-1)?.id ?? '')) line.pop();
    for (let index = line.length - 1; index >= 0; index--) {
      const item = line[index];
      const label = item?.placement.plannedFor ?? 0;
      if (!item || label > dueBy) return;
      if (label >= since && (this.#restEnds.get(item.id) ?? 0) <= dueBy) yield item.id;
    }
  }

  #linesOf(item: Item): Item[][] {
    const lane = laneOf(item.placement);
    if (lane === 'pinned') return [];
    const restEnd = restsUntil(item, this.#channel);
    if (restEnd !== undefined) this.#restEnds.set(item.id, restEnd);
    const unapproved = awaitsApproval(item, this.#channel) || undefined;
    const whole = { lane, category: slotCategoryOf(item, this.#channel), unapproved };
    const label = item.placement.plannedFor;
    const draws = lane === 'planned' ? [whole, { ...whole, since: label, dueBy: label }] : [whole];
    return draws.map(nameOf).map((name) => {
      const line = this.#lines.get(name) ?? [];
      this.#lines.set(name, line);
      return line;
    });
  }
}

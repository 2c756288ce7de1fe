import { type Item, laneOf } from '../items/item.ts';
import { slotCategoryOf } from '../schedule/categories.ts';
import type { Channel } from '../schedule/channel.ts';
import type { Draw } from '../slot-run/ledger.ts';
import { awaitsApproval } from './unread.ts';

/** Each label has a line of its own, as well as its place in the planned lane. */
const nameOf = ({ lane, category, since, dueBy, unapproved }: Draw): string =>
  `${lane} ${since === dueBy ? since : undefined} ${unapproved} ${category ?? ''}`;

/** The planner's copy of the lanes. As in the store, a draw costs the same however long the queue is. */
export class Lanes {
  /** Each is last in line first, so that the items used up drop off the end at no cost. */
  readonly #lines = new Map<string, Item[]>();

  /** `items` are last in line first. */
  constructor(items: Item[], channel: Channel) {
    for (const item of items) {
      const lane = laneOf(item.placement);
      if (lane === 'pinned') continue;
      const unapproved = awaitsApproval(item, channel) || undefined;
      const category = slotCategoryOf(item, channel);
      this.#file({ lane, category, unapproved }, item);
      const label = item.placement.plannedFor;
      if (lane === 'planned') this.#file({ lane, category, since: label, dueBy: label, unapproved }, item);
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
      if (label >= since) yield item.id;
    }
  }

  #file(draw: Draw, item: Item): void {
    const line = this.#lines.get(nameOf(draw));
    if (line) line.push(item);
    else this.#lines.set(nameOf(draw), [item]);
  }
}

import { type Item, laneOf } from '../../../domain/items/item.ts';
import type { Unread } from '../../../domain/planning/unread.ts';
import type { Channel } from '../../../domain/schedule/channel.ts';
import type { Instant } from '../../../domain/time.ts';
import { END, prefixed, type Transaction } from '../../engine/transaction.ts';
import { itemKey, listing, listingKeyOf, partOf, placeOfLabel } from '../items.ts';

export type Stretch = Omit<Unread, 'count'>;

/** At least the first `depth` queued items of each part of the listing, and the stretches that are left out. */
export async function readFront(tx: Transaction, channel: Channel, now: Instant, depth: number) {
  const partition = listing(channel.name);
  const items: Item[] = [];
  const stretches: Stretch[] = [];
  const coming = now - channel.grace;
  for (let { from, to } = prefixed('queued#'); ; ) {
    const page = await tx.query<Item>({ ...partition, from, to, limit: depth }, itemKey);
    for (const item of page) items.push(item);
    const [first, after] = [page[0], page[depth - 1]];
    if (!first || !after) return { items, stretches };
    const part = partOf(after);
    from = `${listingKeyOf(after)}\u0001`;
    if (partOf(first) !== part) continue;
    const [last] = await tx.query<Item>({ ...partition, from, to: part + END, descending: true, limit: 1 });
    // The labels of the coming slots go first, however many overdue ones lie ahead of them in the lane.
    const isOverdue = laneOf(after.placement) === 'planned' && (after.placement.plannedFor ?? 0) < coming;
    const resumesAt = isOverdue && channel.plannedFor === 'keep' ? coming : undefined;
    if (last) stretches.push({ after, last, resumesAt });
    from = resumesAt === undefined ? part + END : placeOfLabel(part, resumesAt);
  }
}

/** Up to `limit` queued items on each side of the place that `item` has, or is about to have. */
export async function readNeighbours(tx: Transaction, item: Item, limit: number): Promise<Item[]> {
  const range = { ...listing(item.channel), ...prefixed(partOf(item)), limit };
  const place = listingKeyOf({ ...item, state: 'queued' });
  const sides = await Promise.all([
    tx.query<Item>({ ...range, to: place, descending: true }, itemKey),
    tx.query<Item>({ ...range, from: place }, itemKey),
  ]);
  return sides.flat();
}

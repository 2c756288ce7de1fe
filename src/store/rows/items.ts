import {
  type Item,
  type ItemEvent,
  type ItemState,
  isPending,
  type Lane,
  laneOf,
} from '../../domain/items/item.ts';
import { isResting, termsOf } from '../../domain/recurring/evergreen.ts';
import { categoryKey } from '../../domain/schedule/categories.ts';
import { type Instant, parseDuration, sortable } from '../../domain/time.ts';
import { pagesOf } from '../engine/pages.ts';
import type { Key, Store } from '../engine/port.ts';
import { END, prefixed, type Transaction } from '../engine/transaction.ts';
import { bumpRevision } from './channels.ts';
import { saveMembership } from './groups.ts';
import { addToTally } from './queue/tally.ts';
import { listVideo, unlistVideo } from './videos.ts';

// An item is stored twice in one commit: under its id, and in its channel's listing, where a lane is an
// ordered range. That is an index which, unlike a GSI, can be read consistently.

export const itemKey = ({ id }: Pick<Item, 'id'>): Key => ({ table: 'queue', pk: `item#${id}`, sk: 'item' });

export const listing = (channel: string) => ({ table: 'queue', pk: `items#${channel}` }) as const;

const PINS = 'queued#pinned#';

/** It leaves out the item's id, so that two items cannot be pinned to one slot. */
const pinPlace = (at: Instant): string => PINS + sortable(at);

export const placeOfLane = (lane: Lane): string => `queued#${lane}#`;

/**
 * The part of the listing that an item is counted in. One that a slot has claimed still counts in its lane.
 * A lane has a part for each category, approved or not, and for each length of rest, so that a slot never reads past
 * what it may not take.
 */
export function partOf(item: Item): string {
  const { state, placement, approved, content } = item;
  if (!isPending({ state })) return `${state}#`;
  if (placement.at !== undefined) return PINS;
  const category = content.category ? `~${categoryKey(content.category)}` : '';
  const rest = isResting(item) ? `${parseDuration(termsOf(content).after ?? '') ?? 'default'}#` : '';
  return `${placeOfLane(laneOf(placement))}${approved ? 'approved' : 'plain'}${category}#${rest}`;
}

export const placeOfLabel = (part: string, label?: Instant): string =>
  label === undefined ? part : part + sortable(label);

export function listingKeyOf(item: Item): string {
  const { id, state, placement, rank, publishedAt = 0 } = item;
  if (state === 'published') return `published#${sortable(publishedAt)}#${id}`;
  if (state !== 'queued') return `${state}#${rank}#${id}`;
  if (placement.at !== undefined) return pinPlace(placement.at);
  const time = laneOf(placement) === 'planned' ? placement.plannedFor : placement.restingSince;
  const label = time === undefined ? '' : `${sortable(time)}#`;
  return `${partOf(item)}${label}${rank}#${id}`;
}

export const readItem = (tx: Transaction, id: string) => tx.get<Item>(itemKey({ id }));

export const guardItem = (tx: Transaction, item: Item): void => tx.guard(itemKey(item));

/** The commit then depends on the answer, so a pin cannot arrive unseen while its slot opens. */
export async function readPinned(tx: Transaction, channel: string, at: Instant): Promise<Item | undefined> {
  const key = { ...listing(channel), sk: pinPlace(at) };
  const item = await tx.get<Item>(key, itemKey);
  if (!item) tx.guard(key);
  return item;
}

export const listItems = (
  tx: Transaction,
  channel: string,
  state?: ItemState,
  limit?: number,
  descending = false,
) => tx.query<Item>({ ...listing(channel), ...(state && prefixed(`${state}#`)), limit, descending }, itemKey);

/** The items of a state, other than queued, whose ranks are next to `rank` on either side. */
export async function listBesideRank(tx: Transaction, channel: string, state: ItemState, rank: string) {
  const range = { ...listing(channel), ...prefixed(`${state}#`), limit: 1 };
  const sides = await Promise.all([
    tx.query<Item>({ ...range, to: `${state}#${rank}`, descending: true }),
    tx.query<Item>({ ...range, from: `${state}#${rank}#${END}` }),
  ]);
  return sides.flat();
}

export const listPinned = (tx: Transaction, channel: string, until?: Instant) =>
  tx.query<Item>(
    {
      ...listing(channel),
      ...prefixed(PINS),
      ...(until !== undefined && { to: pinPlace(until) }),
    },
    itemKey,
  );

const eventKey = (id: string, seq: number): Key => ({
  ...itemKey({ id }),
  sk: `trail#${String(seq).padStart(6, '0')}`,
});

function putItem(tx: Transaction, item: Item): void {
  tx.put(itemKey(item), item);
  tx.put({ ...listing(item.channel), sk: listingKeyOf(item) }, item);
  addToTally(tx, item, partOf(item), 1);
  listVideo(tx, item);
  bumpRevision(tx, item.channel);
}

export function createItem(tx: Transaction, item: Item): void {
  putItem(tx, item);
  saveMembership(tx, undefined, item);
  const key = occurrenceKey(item);
  if (key) tx.overwrite(key, { id: item.id });
}

/** For a change that is no part of an item's story, and so has no entry in its trail. */
export function replaceItem(tx: Transaction, before: Item, after: Item): void {
  tx.delete({ ...listing(before.channel), sk: listingKeyOf(before) });
  addToTally(tx, before, partOf(before), -1);
  unlistVideo(tx, before, after);
  bumpRevision(tx, before.channel);
  putItem(tx, after);
  saveMembership(tx, before, after);
  const key = occurrenceKey(before);
  if (key && after.state === 'published') tx.delete(key);
}

/** The later occurrences that have not been published are listed under the first. */
export const occurrencesOf = (originId: string) =>
  ({ table: 'queue', pk: `occurrences#${originId}` }) as const;

const occurrenceKey = ({ id, origin, state }: Item): Key | undefined =>
  origin && state !== 'published' ? { ...occurrencesOf(origin.id), sk: id } : undefined;

/** An item's occurrences that have not been published, the first among them. */
export async function readUnpublished(tx: Transaction, originId: string): Promise<Item[]> {
  const later = await tx.query<{ id: string }>(occurrencesOf(originId));
  const items = await Promise.all([{ id: originId }, ...later].map(({ id }) => readItem(tx, id)));
  return items.flatMap((item) => (item && item.state !== 'published' ? item : []));
}

export function saveItem(tx: Transaction, before: Item, after: Item, event: ItemEvent): void {
  tx.put(eventKey(after.id, event.seq), event);
  replaceItem(tx, before, after);
}

export async function readItemTrail(tx: Transaction, item: Item): Promise<ItemEvent[]> {
  const { table, pk } = itemKey(item);
  return [item.added, ...(await tx.query<ItemEvent>({ table, pk, ...prefixed('trail#') }))];
}

/** In the order that they went out. `after` is the place of a piece: its time and its id. */
export const listPublished = (
  tx: Transaction,
  channel: string,
  { after, limit }: { after: string; limit?: number },
) =>
  tx.query<Item & { publishedAt: Instant }>({
    ...listing(channel),
    from: `published#${after}\u0001`,
    to: `published#${END}`,
    limit,
  });

export const pagesOfPublished = (store: Store, channel: string) =>
  pagesOf<Item>(store, { ...listing(channel), ...prefixed('published#') });

/** For an item that was found absent and is about to be restored: a long trail has to go in ahead of it. */
export function restoreItemEvent(tx: Transaction, item: Item, event: ItemEvent): void {
  guardItem(tx, item);
  tx.overwrite(eventKey(item.id, event.seq), event);
}

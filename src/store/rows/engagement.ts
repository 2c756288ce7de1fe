import type { Engagement } from '../../domain/engagement/counts.ts';
import type { Item } from '../../domain/items/item.ts';
import { type Instant, sortable } from '../../domain/time.ts';
import type { Key } from '../engine/port.ts';
import { END, type Transaction } from '../engine/transaction.ts';
import { listing } from './items.ts';

// Counts are kept apart from their items, so that reading them bumps no revision and no slot or user waits for it.

export const engagementOf = (channel: string) => ({ table: 'queue', pk: `engagement#${channel}` }) as const;

type Place = Pick<Engagement, 'itemId' | 'publishedAt'>;

const keyOf = (channel: string, { itemId, publishedAt }: Place): Key => ({
  ...engagementOf(channel),
  sk: `${sortable(publishedAt)}#${itemId}`,
});

export const readEngagement = (tx: Transaction, channel: string, place: Place) =>
  tx.get<Engagement>(keyOf(channel, place));

export const saveEngagement = (tx: Transaction, channel: string, engagement: Engagement): void =>
  tx.overwrite(keyOf(channel, engagement), engagement);

const between = (prefix: string, since?: Instant, until?: Instant) => ({
  from: since === undefined ? prefix || undefined : prefix + sortable(since),
  to: prefix + (until === undefined ? '' : sortable(until)) + END,
});

/** What is known of some items of one channel, by their ids. It is one read, or none if none is published. */
export async function engagementFor(tx: Transaction, channel: string, items: Item[]) {
  const times = items.flatMap(({ publishedAt }) => publishedAt ?? []).sort((a, b) => a - b);
  const range = { ...engagementOf(channel), ...between('', times[0], times.at(-1)) };
  const rows = times.length > 0 ? await tx.query<Engagement>(range) : [];
  return new Map(rows.map((row) => [row.itemId, row]));
}

/** The items that went out in a period, newest first, each with what is known of it. */
export async function listWithEngagement(
  tx: Transaction,
  channel: string,
  { since, until, limit }: { since?: Instant; until?: Instant; limit?: number },
) {
  const range = { ...listing(channel), ...between('published#', since, until), descending: true, limit };
  const items = await tx.query<Item & { publishedAt: Instant }>(range);
  const rows = await engagementFor(tx, channel, items);
  return items.map((item) => ({ item, engagement: rows.get(item.id) }));
}

/** How the reading of a channel's counts stands. Every commit of counts writes it, so its version stands for them. */
export interface Counting {
  /** No post was left due at this time. */
  checkedAt?: Instant;
  /** The service is asked nothing before this. */
  restUntil?: Instant;
  /** Why the last request failed. */
  trouble?: string;
}

const countingKey = (channel: string): Key => ({ table: 'queue', pk: `channel#${channel}`, sk: 'counting' });

export const readCounting = async (tx: Transaction, channel: string): Promise<Counting> =>
  (await tx.get<Counting>(countingKey(channel))) ?? {};

export const saveCounting = (tx: Transaction, channel: string, counting: Counting): void =>
  tx.overwrite(countingKey(channel), counting);

/** Has the keeper's next run look at posts of every age. */
export const restartCounting = (tx: Transaction, channel: string): void => saveCounting(tx, channel, {});

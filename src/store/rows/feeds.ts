import type { FeedState } from '../../domain/feeds/feed.ts';
import type { Seen } from '../../domain/feeds/seen.ts';
import type { Transaction } from '../engine/transaction.ts';

// A feed is known by its `feedKey`, and by no channel's name. What it has
// had is a row of its own, since that is large and is needed only when the feed has changed.

export const FEED_STATES = { table: 'queue', pk: 'feeds' } as const;
export const FEEDS_SEEN = { table: 'queue', pk: 'feeds-seen' } as const;

export const readFeedState = async (tx: Transaction, key: string): Promise<FeedState> =>
  (await tx.get<FeedState>({ ...FEED_STATES, sk: key })) ?? {};

export const saveFeedState = (tx: Transaction, key: string, state: FeedState): void =>
  tx.put({ ...FEED_STATES, sk: key }, state);

export const readSeen = async (tx: Transaction, key: string): Promise<Seen> =>
  (await tx.get<Seen>({ ...FEEDS_SEEN, sk: key })) ?? [];

export const saveSeen = (tx: Transaction, key: string, seen: Seen): void =>
  tx.put({ ...FEEDS_SEEN, sk: key }, seen);

import pMap from 'p-map';
import type { Problem } from '../../domain/errors.ts';
import { feedKey, feedName } from '../../domain/feeds/address.ts';
import type { Feed, FeedState } from '../../domain/feeds/feed.ts';
import { merged } from '../../domain/feeds/seen.ts';
import { listed } from '../../domain/notices/notice.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { Work } from '../../runtime/work.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { FEED_STATES, readFeedState, readSeen, saveFeedState, saveSeen } from '../../store/rows/feeds.ts';
import { FEEDS_AT_ONCE, warningsOf } from '../feeds/feeds.ts';
import { readFeed } from '../feeds/read-feed.ts';
import type { FeedRecord } from './records.ts';

/** What each feed has had. Call it before reading the items, so that every entry it lists has its item exported. */
export async function feedRecords({ store }: Runtime): Promise<FeedRecord[]> {
  const records: FeedRecord[] = [];
  for (const { sk: key, data } of await store.query(FEED_STATES)) {
    const { readAt } = data as FeedState;
    if (readAt !== undefined)
      records.push({ type: 'feed', key, readAt, seen: await readSeen(new Transaction(store), key) });
  }
  return records;
}

/** Unless this store has read the feed since, what came after the export may have gone out with no record here. */
export async function restoreFeed({ tx, now }: Work, { key, readAt, seen }: FeedRecord): Promise<void> {
  const stored = await readFeedState(tx, key);
  saveSeen(tx, key, merged(await readSeen(tx, key), seen));
  if (stored.readAt === undefined || stored.readAt < readAt)
    saveFeedState(tx, key, { readAt, restoredAt: now() });
}

/** Reads the restored feeds at once, so that only what came between the export and the restore is in doubt. */
export async function catchUpOnFeeds(runtime: Runtime): Promise<Problem[]> {
  const catchUp = async (feed: Feed): Promise<Problem[]> => {
    const { restoredAt } = await readFeedState(new Transaction(runtime.store), feedKey(feed.url));
    if (restoredAt === undefined) return [];
    const read = await readFeed(runtime, feed);
    const held = read.items.filter(({ state }) => state === 'held').map(({ id }) => id);
    const message = `These came into the feed ${feedName(feed.url)} after the export, and are held since they may have gone out: ${listed(held)}. Release those that have not.`;
    return [
      ...(held.length > 0 ? [{ code: 'maybe_sent', message }] : []),
      ...warningsOf(feed, read, runtime.clock.now()),
    ];
  };
  return (await pMap(runtime.settings.feeds, catchUp, { concurrency: FEEDS_AT_ONCE })).flat();
}

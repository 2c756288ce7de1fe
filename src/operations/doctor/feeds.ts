import { feedKey, feedName } from '../../domain/feeds/address.ts';
import { type Feed, nextReadAt } from '../../domain/feeds/feed.ts';
import { MINUTE, span } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { fetchFeed } from '../../sources/feeds/fetch-feed.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readFeedState } from '../../store/rows/feeds.ts';
import { failingWords } from '../feeds/notices.ts';
import { type Check, passed, warned } from './check.ts';

const OVERDUE_AFTER = 15 * MINUTE;

/** Goes by the stored reads. A feed that has had none is tried now, and nothing is stored. */
export async function checkFeed(runtime: Runtime, feed: Feed, flag: string): Promise<Check> {
  const { settings, store, clock, fetch } = runtime;
  const now = clock.now();
  const state = await readFeedState(new Transaction(store), feedKey(feed.url));
  const name = feedName(feed.url);
  const readNow = `\`slotline feeds --read${flag}\``;
  const mend = `Check its "url" in the settings. ${readNow} tries again.`;
  if (state.trouble) return warned('feeds', failingWords(feed, state.trouble, now).message, mend);
  if (state.readAt !== undefined) {
    const last = `${name} was read ${span(Math.max(0, now - state.readAt))} ago`;
    return now - nextReadAt(feed, state, now) > OVERDUE_AFTER
      ? warned('feeds', `${last}, and is overdue.`, `See that the keeper runs. ${readNow} reads it now.`)
      : passed('feeds', `${last}.`);
  }
  const answer = await fetchFeed(feed.url, { ...settings, fetch }, now);
  const { readDocument } = await import('../../sources/feeds/document.ts');
  const found =
    answer.kind === 'fetched' ? readDocument(answer.document) : answer.kind === 'failed' ? answer.cause : [];
  return 'code' in found
    ? warned('feeds', failingWords(feed, { cause: found, since: now, count: 1 }, now).message, mend)
    : passed(
        'feeds',
        `${name} can be read. Its first read will queue none of the ${found.length} that it has.`,
      );
}

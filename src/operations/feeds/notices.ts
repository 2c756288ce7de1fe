import { feedName } from '../../domain/feeds/address.ts';
import type { Feed, FeedState, LeftEntry } from '../../domain/feeds/feed.ts';
import { advising, type Notice } from '../../domain/notices/notice.ts';
import { remedy, type Sentence, say, sayAll } from '../../domain/problems/sentence.ts';
import { type Instant, span } from '../../domain/time.ts';

const LEFT_NAMED = 3;

/** A notice is about a channel, and a feed's are filed under its first. */
const about = ({ channels: [channel = ''] }: Feed, at: Instant) => ({ channel, at });

export function failingWords(
  { url }: Feed,
  trouble: NonNullable<FeedState['trouble']>,
  now: Instant,
): Sentence {
  const { cause, since, count } = trouble;
  const lasting = count > 1 ? `, ${count} times in a row over ${span(now - since)}` : '';
  return say`The feed ${feedName(url)} could not be read${lasting}. ${cause}`;
}

export const failingNotice = (
  feed: Feed,
  trouble: NonNullable<FeedState['trouble']>,
  now: Instant,
): Notice => ({
  kind: 'feed_failing',
  ...about(feed, now),
  ...failingWords(feed, trouble, now),
  ...advising(remedy('mend_feed')),
});

/** The first few entries that were left, each with its reason, and a count of the others. */
export function leftWords(url: string, left: LeftEntry[]): Sentence {
  const named = left
    .slice(0, LEFT_NAMED)
    .map((entry) => say`"${entry.title}"${entry.channel ? ` in ${entry.channel}` : ''}: ${entry}`);
  const more = left.length > LEFT_NAMED ? [`And ${left.length - LEFT_NAMED} more.`] : [];
  const count = left.length === 1 ? '1 entry' : `${left.length} entries`;
  return sayAll([`Left out ${count} of the feed ${feedName(url)}.`, ...named, ...more]);
}

export const leftNotice = (feed: Feed, left: LeftEntry[], now: Instant): Notice => ({
  kind: 'entries_left',
  ...about(feed, now),
  ...leftWords(feed.url, left),
  ...advising(remedy('take_left_entries')),
});

import * as z from 'zod';
import { deployedAddress } from '../../domain/feeds/address.ts';
import { type Feed, type FeedState, type LeftEntry, nextReadAt } from '../../domain/feeds/feed.ts';
import { inWordsOf } from '../../domain/problems/sentence.ts';
import { type Instant, rfc3339 } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { maybeText, maybeTime, time } from '../views.ts';

export const leftSchema = z.array(
  z.object({ title: z.string(), link: maybeText, channel: maybeText, code: z.string(), message: z.string() }),
);

export const feedSchema = z.object({
  url: z.string(),
  channels: z.array(z.string()),
  lastReadAt: maybeTime.describe('The last read that succeeded.'),
  nextReadAt: time,
  error: maybeText.describe('Why the last read failed.'),
  failingSince: maybeTime,
  lastNews: z
    .object({ at: time, added: z.number(), leftCount: z.number(), left: leftSchema })
    .nullable()
    .describe('The last read that found new entries, and the first 20 that it left out.'),
});

const timeOrNull = (at: Instant | undefined) => (at === undefined ? null : rfc3339(at));

export const leftView = ({ face = 'cli' }: Runtime, left: LeftEntry[]): z.output<typeof leftSchema> =>
  left.map((entry) => {
    const { title, link = null, channel = null, code } = entry;
    return { title, link, channel, code, message: inWordsOf(face, entry) };
  });

export function feedView(runtime: Runtime, feed: Feed, state: FeedState): z.output<typeof feedSchema> {
  const { readAt, trouble, news } = state;
  return {
    // Whoever runs a command can read the settings. A token's holder or an agent cannot.
    url: (runtime.face ?? 'cli') === 'cli' ? feed.url : deployedAddress(feed.url),
    channels: feed.channels,
    lastReadAt: timeOrNull(readAt),
    nextReadAt: rfc3339(nextReadAt(feed, state, runtime.clock.now())),
    error: trouble?.cause.message ?? null,
    failingSince: timeOrNull(trouble?.since),
    lastNews: news ? { ...news, at: rfc3339(news.at), left: leftView(runtime, news.left) } : null,
  };
}

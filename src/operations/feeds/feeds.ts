import pMap from 'p-map';
import * as z from 'zod';
import type { Problem } from '../../domain/errors.ts';
import { feedKey } from '../../domain/feeds/address.ts';
import type { Feed } from '../../domain/feeds/feed.ts';
import { finding } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import type { Instant } from '../../domain/time.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readFeedState } from '../../store/rows/feeds.ts';
import { defineOperation } from '../operation.ts';
import { itemSchema, problemsSchema } from '../views.ts';
import { failingWords, leftWords } from './notices.ts';
import { type FeedRead, readFeed } from './read-feed.ts';
import { feedSchema, feedView } from './views.ts';

export const FEEDS_AT_ONCE = 8;

export const feeds = defineOperation(
  {
    name: 'feeds',
    summary: "Show each feed's last read and health.",
    scope: 'read',
    input: {},
    output: { feeds: z.array(feedSchema) },
  },
  async (runtime) => {
    const tx = new Transaction(runtime.store);
    const view = async (feed: Feed) => feedView(runtime, feed, await readFeedState(tx, feedKey(feed.url)));
    return { feeds: await pMap(runtime.settings.feeds, view, { concurrency: FEEDS_AT_ONCE }) };
  },
);

export const readFeeds = defineOperation(
  {
    name: 'read-feeds',
    summary: 'Read every feed now, and queue its new entries.',
    details: "A feed's first read queues nothing. One that fails has an `error`, and stops no other.",
    scope: 'write',
    asksLimits: true,
    input: {},
    output: {
      feeds: z.array(feedSchema),
      added: z.number(),
      items: z.array(itemSchema),
      warnings: problemsSchema,
    },
  },
  async (runtime) => {
    // The caller is told in the answer, so the notices stay in the outbox for the keeper.
    const read = async (feed: Feed) => [feed, await readFeed({ ...runtime, postpone() {} }, feed)] as const;
    const reads = await pMap(runtime.settings.feeds, read, { concurrency: FEEDS_AT_ONCE });
    const items = reads.flatMap(([, { items }]) => items);
    return {
      feeds: reads.map(([feed, { state }]) => feedView(runtime, feed, state)),
      added: items.length,
      items,
      warnings: reads.flatMap(([feed, read]) => warningsOf(feed, read, runtime.clock.now())),
    };
  },
);

export function warningsOf(feed: Feed, { state: { trouble }, left }: FeedRead, now: Instant): Problem[] {
  if (trouble) return [finding(trouble.cause.code, failingWords(feed, trouble, now))];
  if (left.length === 0) return [];
  return [finding('entries_left', say`${leftWords(feed.url, left)} ${remedy('take_left_entries')}`)];
}

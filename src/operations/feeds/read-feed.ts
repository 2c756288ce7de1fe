import { feedKey } from '../../domain/feeds/address.ts';
import { type Feed, type FeedState, newestFirst, nextReadAt } from '../../domain/feeds/feed.ts';
import { ENTRIES_READ, merged, type Seen, sortOut } from '../../domain/feeds/seen.ts';
import type { Finding } from '../../domain/problems/finding.ts';
import type { Instant } from '../../domain/time.ts';
import { withServerLimits } from '../../runtime/limits.ts';
import { followRenames } from '../../runtime/rename/follow.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { transact, type Work } from '../../runtime/work.ts';
import { fetchFeed } from '../../sources/feeds/fetch-feed.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { bumpRevision } from '../../store/rows/channels.ts';
import { readFeedState, readSeen, saveFeedState, saveSeen } from '../../store/rows/feeds.ts';
import { failingNotice, leftNotice } from './notices.ts';
import { type Taken, takeEntries } from './take-entries.ts';

// A read makes its items first, and stores what it has seen last. One that is killed in between is made again, and
// finds those items by their ids.

const FAILURES_BEFORE_WARNING = 3;
/** A read may be this share of `every` early, or a cron job with the same period would miss every other one. */
const SLACK = 0.03;
const LEFT_KEPT = 20;

export interface FeedRead extends Taken {
  state: FeedState;
}

interface Options {
  ifDue?: boolean;
  /** Asked before each piece of work that takes the processor. Told no, the read stops, and stays due. */
  mayGoOn?(): Promise<boolean>;
}

/** Reads a feed, and queues its new entries. The first read only learns which entries there are. */
export async function readFeed(
  runtime: Runtime,
  feed: Feed,
  { ifDue, mayGoOn }: Options = {},
): Promise<FeedRead> {
  const { settings, store, clock, fetch } = runtime;
  const key = feedKey(feed.url);
  const now = clock.now();
  const before = await readFeedState(new Transaction(store), key);
  const nothing = { items: [], left: [], skipped: 0 };
  const dueAt = nextReadAt({ ...feed, every: feed.every * (1 - SLACK) }, before, now);
  if (ifDue && now < dueAt) return { ...nothing, state: before };

  const answer = await fetchFeed(feed.url, { ...settings, fetch }, now, before.validators);
  if (answer.kind === 'failed') return { ...nothing, state: await recordFailure(runtime, feed, now, answer) };
  const read = { now, before, validators: answer.validators };
  if (answer.kind === 'unchanged')
    return { ...nothing, state: await recordRead(runtime, feed, read, nothing) };

  const { readDocument } = await import('../../sources/feeds/document.ts');
  if (mayGoOn && !(await mayGoOn())) return { ...nothing, state: before };
  const entries = readDocument(answer.document);
  if ('code' in entries)
    return { ...nothing, state: await recordFailure(runtime, feed, now, { cause: entries }) };

  const known = await readSeen(new Transaction(store), key);
  const { unseen, seen } = sortOut(newestFirst(entries).slice(0, ENTRIES_READ), known);
  const fresh = before.readAt === undefined ? [] : unseen;
  if (fresh.length > 0) await followRenames(runtime);
  const circumstances = { isBounded: true, absentAt: before.readAt, restoredAt: before.restoredAt, mayGoOn };
  const taker = await withServerLimits({ ...runtime, actor: undefined }, { ask: false });
  const taken = await takeEntries(taker, feed, fresh, circumstances);
  return { ...taken, state: taken.isCutShort ? before : await recordRead(runtime, feed, read, taken, seen) };
}

function recordRead(
  runtime: Runtime,
  feed: Feed,
  { now, before, validators }: { now: Instant; before: FeedState } & Pick<FeedState, 'validators'>,
  { items, left }: Taken,
  seen?: Seen,
): Promise<FeedState> {
  const key = feedKey(feed.url);
  return transact(runtime, async (work) => {
    const stored = await readFeedState(work.tx, key);
    const news = { at: now, added: items.length, leftCount: left.length, left: left.slice(0, LEFT_KEPT) };
    const state = {
      triedAt: now,
      readAt: now,
      validators,
      news: items.length + left.length > 0 ? news : stored.news,
      // A restore that came during this read is still owed one of its own.
      restoredAt: stored.restoredAt === before.restoredAt ? undefined : stored.restoredAt,
    };
    saveFeedState(work.tx, key, state);
    if (seen) saveSeen(work.tx, key, merged(seen, await readSeen(work.tx, key)));
    // A busy feed leaves something at every read, so people are told of the first, and the log of the rest.
    if (left.length > 0)
      work.announce({ ...leftNotice(feed, left, now), repeat: stored.news?.leftCount ? true : undefined });
    if (stored.trouble) await showChange(work, feed);
    return state;
  });
}

function recordFailure(
  runtime: Runtime,
  feed: Feed,
  now: Instant,
  { cause, retryAt }: { cause: Finding; retryAt?: Instant },
): Promise<FeedState> {
  const key = feedKey(feed.url);
  return transact(runtime, async (work) => {
    const stored = await readFeedState(work.tx, key);
    const { since = now, count = 0, warned } = stored.trouble ?? {};
    const isLasting = count + 1 >= FAILURES_BEFORE_WARNING || cause.code === 'feed_gone';
    const trouble = { cause, since, count: count + 1, retryAt, warned: isLasting || warned };
    if (isLasting && !warned) work.announce(failingNotice(feed, trouble, now));
    const state = { ...stored, triedAt: now, trouble };
    saveFeedState(work.tx, key, state);
    await showChange(work, feed);
    return state;
  });
}

/** A feed's trouble is one of its channels' needs. */
async function showChange(work: Work, { channels }: Feed): Promise<void> {
  for (const name of channels) {
    await work.commitIfFull();
    bumpRevision(work.tx, name);
  }
}

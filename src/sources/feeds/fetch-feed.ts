import { sha256 } from '../../domain/checksum.ts';
import { LONGEST_WAIT, type Validators } from '../../domain/feeds/feed.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import type { Instant } from '../../domain/time.ts';
import { retryAfter } from '../../net/reply.ts';
import type { Reach } from '../verify.ts';
import type { FeedDocument } from './document.ts';

const MAX_FEED_BYTES = 10_000_000;
const ACCEPT_FEED =
  'application/atom+xml,application/rss+xml,application/feed+json,application/xml;q=0.9,*/*;q=0.1';

export type Fetched =
  | { kind: 'fetched'; document: FeedDocument; validators: Validators }
  | { kind: 'unchanged'; validators?: Validators }
  | { kind: 'failed'; cause: Finding; retryAt?: Instant };

/** Asks for a feed, if it has changed since the read that gave `last`. It never throws. */
export async function fetchFeed(
  url: string,
  reach: Reach,
  now: Instant,
  last?: Validators,
): Promise<Fetched> {
  // Node's HTTP modules are slow to load, and most commands fetch nothing.
  const fetch = reach.fetch ?? (await import('../../net/guarded-fetch.ts')).fetchUrl;
  const answer = await fetch(url, {
    allowHosts: reach.network.allowHosts,
    maxBytes: MAX_FEED_BYTES,
    accept: ACCEPT_FEED,
    headers: {
      ...(last?.etag && { 'if-none-match': last.etag }),
      ...(last?.lastModified && { 'if-modified-since': last.lastModified }),
    },
  });
  const { headers = {} } = answer;
  if (answer.kind === 'fetched') {
    // Some servers never answer 304.
    const checksum = sha256(answer.bytes);
    const validators = { etag: headers.etag, lastModified: headers['last-modified'], checksum };
    return checksum === last?.checksum
      ? { kind: 'unchanged', validators }
      : { kind: 'fetched', document: answer, validators };
  }
  if (answer.status === 304 && last) return { kind: 'unchanged', validators: last };
  if (answer.status === 410) {
    const cause = finding('feed_gone', 'The server says that it is gone for good (410).');
    return { kind: 'failed', cause, retryAt: now + LONGEST_WAIT };
  }
  return {
    kind: 'failed',
    cause: finding('feed_unreachable', `It could not be fetched: ${answer.cause}.`),
    retryAt: retryAfter(new Headers({ 'retry-after': headers['retry-after'] ?? '' }), now),
  };
}

import type { Finding } from '../problems/finding.ts';
import { DAY, type Instant } from '../time.ts';

/** A feed as the settings describe it. */
export interface Feed {
  url: string;
  channels: string[];
  template: string;
  every: number;
}

/** One entry, whatever the feed's format. Its texts are plain, and on one line. */
export interface FeedEntry {
  id?: string;
  /** An absolute http or https address. */
  link?: string;
  title: string;
  summary: string;
  tags: string[];
  /** When it was published or, failing that, last changed. */
  at?: Instant;
  /** Set if `at` is only its last change, which says nothing of how old it is. */
  isRevision?: true;
}

/** An entry that was new and is not in the queue, and why. With no channel, that holds for them all. */
export interface LeftEntry extends Finding {
  title: string;
  link?: string;
  channel?: string;
}

/** What tells a server, or failing that the reader, that a feed is as it was. */
export interface Validators {
  etag?: string;
  lastModified?: string;
  /** Of the body. */
  checksum: string;
}

/** What is stored about a feed's reads. */
export interface FeedState {
  triedAt?: Instant;
  /** The last read that succeeded. Until there is one, no entry counts as new. */
  readAt?: Instant;
  validators?: Validators;
  /** The last read that found new entries: how many items it made, and what it left. */
  news?: { at: Instant; added: number; leftCount: number; left: LeftEntry[] };
  /** Set while reads fail. `retryAt` is a wait that the server asked for. */
  trouble?: { cause: Finding; since: Instant; count: number; retryAt?: Instant; warned?: true };
  /** Set by a restore until the next read: an entry that appeared before this may have gone out unrecorded. */
  restoredAt?: Instant;
}

/** The longest that a server can put the next read off. */
export const LONGEST_WAIT = DAY;

export function nextReadAt({ every }: Feed, { triedAt, trouble }: FeedState, now: Instant): Instant {
  // A read in the future was made by a clock that ran ahead.
  if (triedAt === undefined || triedAt > now + every) return now;
  return Math.max(triedAt + every, Math.min(trouble?.retryAt ?? 0, triedAt + LONGEST_WAIT));
}

/** Entries that have no date keep their order, and come first: a feed usually has its newest at the top. */
export const newestFirst = <Entry extends FeedEntry>(entries: Entry[]): Entry[] =>
  entries.toSorted((a, b) => (b.at ?? Number.MAX_SAFE_INTEGER) - (a.at ?? Number.MAX_SAFE_INTEGER));

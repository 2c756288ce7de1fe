import type { Item } from '../domain/items/item.ts';
import type { Blobs } from '../domain/ports.ts';
import type { RemedyName } from '../domain/problems/remedies.ts';
import type { Instant } from '../domain/time.ts';

export type Published = { kind: 'published'; uri: string };

/** Not there. A send that carries `fence` can land only until `settle` is called with it. */
export type Absent = { kind: 'absent'; fence: string };

/** Settled, and not found. A destination that cannot be read says in `doubt` that this proves nothing. */
export type SettledAbsent = { kind: 'absent'; doubt?: string };

/** The item's own fault, from a fixed list of content errors. Nothing was written. */
export type Rejected = { kind: 'rejected'; reason: string; remedy?: RemedyName };

/** No fault of the item, and nothing was written: an outage, a rate limit, a bad password, a stale fence. */
export type Unavailable = {
  kind: 'unavailable';
  cause: 'destination_down' | 'login_failed';
  reason: string;
  retryAt?: Instant;
};

/** The request may have landed, or may land yet. */
export type Doubtful = { kind: 'doubtful'; reason: string; retryAt?: Instant };

/** The destination will never accept this record key. Nothing was written. */
export type BadKey = { kind: 'bad_key'; reason: string };

/** What was uploaded for the preparation is gone, so the item must be prepared again. Nothing was written. */
export type StalePreparation = { kind: 'stale_preparation'; reason: string };

/** Each note is a sentence on something that the item will go without. */
export type Prepared<Preparation> = { kind: 'prepared'; preparation: Preparation; notes?: string[] };

/** What could be learnt of a secret without publishing, in a sentence, and when it stops working. */
export type Checked = { kind: 'checked'; finding: string; expiresAt?: Instant };

/** A post, or a thread, that the destination holds. */
export interface PastPost {
  /** The record key of its first post. */
  key: string;
  at: Instant;
  texts: string[];
  /** The link that its first post shows as a card. */
  card?: string;
}

/**
 * A send that is safe to repeat, and a way to settle it. Every expected failure is a value.
 * `Preparation` and `Payload` are stored between calls, so they are plain JSON.
 */
export interface Destination<Preparation = unknown, Payload = unknown> {
  /**
   * Does ahead of time all that does not depend on the moment of sending: the login, mentions, cards, uploads.
   * Only the drafting checks call it. What the item can go without is given up well before `deadline`.
   */
  prepare(item: Item, deadline?: Instant): Promise<Prepared<Preparation> | Rejected | Unavailable>;
  /** For a destination whose `prepare` writes: the same preparation, with nothing written anywhere. */
  rehearse?(item: Item, images: Pick<Blobs, 'get'>): Promise<Prepared<Preparation> | Rejected | Unavailable>;
  /** For a destination whose `prepare` does not try its secret: tries it, and publishes nothing. */
  check?(): Promise<Checked | Unavailable>;
  /** For intake: an address for a quoted post that outlasts a change of its author's name, if one can be had now. */
  lastingAddress?(quote: string): Promise<string | undefined>;
  /** Reads the item's key back. The fence is taken before the read, so no write can slip between them. */
  lookUp(item: Item): Promise<Published | Absent | Rejected | Unavailable>;
  /** For a destination whose look-up opens no connection: starts one for a send at `at`, and writes nothing to it. */
  connect?(item: Item, at: Instant): void;
  /** The exact payload of this attempt and of any that repeats it. `timezone` is the channel's. */
  compose(item: Item, preparation: Preparation, at: Instant, timezone: string): Payload;
  /** No request starts at or after `deadline`. */
  send(
    item: Item,
    payload: Payload,
    fence: string,
    deadline?: Instant,
  ): Promise<Published | Rejected | Unavailable | Doubtful | BadKey | StalePreparation>;
  /** Makes sure that no request carrying one of `fences` can still land, and only then reads the key. */
  settle(item: Item, fences: string[]): Promise<Published | SettledAbsent | Unavailable>;
  /** All that is published there, by anyone, where that can be listed. */
  pastPosts?(
    progress?: (count: number) => void,
  ): Promise<{ kind: 'listed'; posts: PastPost[] } | Unavailable>;
}

import type { Item } from '../domain/items/item.ts';
import type { SentPost } from '../domain/items/post.ts';
import type { Blobs } from '../domain/ports.ts';
import type { RemedyName } from '../domain/problems/remedies.ts';
import type { ServerLimits } from '../domain/schedule/destination-rules.ts';
import type { Instant } from '../domain/time.ts';
import type { Counted, PostName } from './engagement.ts';
import type { ReadyClips, VideoUploader } from './video.ts';

/** An item, with the one that it replies to or reposts, if it names that by its id. */
export type Outgoing = Item & { referred?: Item };

/** `posts` is given by a destination that names its posts itself. */
export type Published = { kind: 'published'; uri: string; posts?: SentPost[] };

/** More of a thread is out than its item lists, but not all. No request for those posts can still land. */
export type Advanced = { kind: 'advanced'; posts: [SentPost, ...SentPost[]] };

/** What the store knows, for a destination that has no key to read back and must recognise a post by its words. */
export interface Recorded<Payload = unknown> {
  /** Those of the attempts that are in doubt. */
  fences?: string[];
  payload?: Payload | null;
  /** Whether the post at this address is another item's. */
  isTaken(uri: string): Promise<boolean>;
  outgoing(): Promise<Outgoing>;
}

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

/** Nothing of the item is there any more. */
export type Removed = { kind: 'removed' };

/** A post, or a thread, that the destination holds. */
export interface PastPost {
  /** The record key of its first post. */
  key: string;
  /** Its address, where the key is not one that Slotline gave. */
  uri?: string;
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
  prepare(
    item: Outgoing,
    deadline?: Instant,
    clips?: ReadyClips,
  ): Promise<Prepared<Preparation> | Rejected | Unavailable>;
  /** For a destination whose `prepare` writes: the same preparation, with nothing written anywhere. */
  rehearse?(
    item: Outgoing,
    images: Pick<Blobs, 'get'>,
    clips?: ReadyClips,
  ): Promise<Prepared<Preparation> | Rejected | Unavailable>;
  /** For a kind in video-kinds.ts, in a process that prepares items. `destinations` adds it. */
  videos?(): Promise<VideoUploader | undefined>;
  /** For a destination whose `prepare` does not try its secret: tries it, and publishes nothing. */
  check?(): Promise<Checked | Unavailable>;
  /** For intake: an address for a quoted post that outlasts a change of its author's name, if one can be had now. */
  lastingAddress?(quote: string): Promise<string | undefined>;
  /** For a kind whose rules have `withLimits`: asks the server for its own. */
  limits?(): Promise<{ kind: 'limits'; limits: ServerLimits } | Unavailable>;
  /**
   * For a destination with no key: looks further back than `lookUp` has time to, for an item that the store does not
   * know to have gone out. The drafting checks search the `recent` posts, and a restore `all` since the item came in.
   */
  search?(
    item: Item,
    recorded: Recorded<Payload>,
    reach: 'recent' | 'all',
  ): Promise<Published | Advanced | Absent | Unavailable>;
  /** Reads the item's key back. The fence is taken before the read, so no write can slip between them. */
  lookUp(
    item: Item,
    recorded?: Recorded<Payload>,
  ): Promise<Published | Advanced | Absent | Rejected | Unavailable>;
  /** For a destination whose look-up opens no connection: starts one for a send at `at`, and writes nothing to it. */
  connect?(item: Item, at: Instant): void;
  /** The exact payload of this attempt and of any that repeats it. `timezone` is the channel's. */
  compose(item: Item, preparation: Preparation, at: Instant, timezone: string): Payload;
  /** No request starts at or after `deadline`. A thread that takes several goes on after the item's `posts`. */
  send(
    item: Item,
    payload: Payload,
    fence: string,
    deadline?: Instant,
  ): Promise<Published | Advanced | Rejected | Unavailable | Doubtful | BadKey | StalePreparation>;
  /** Makes sure that no request carrying one of `fences` can still land, and only then reads the key. */
  settle(
    item: Item,
    fences: string[],
    recorded?: Recorded<Payload>,
  ): Promise<Published | Advanced | SettledAbsent | Unavailable>;
  /** Deletes all that a published item made. It is safe to repeat, so an answer that is lost is only `Unavailable`. */
  remove?(item: Item): Promise<Removed | Rejected | Unavailable>;
  /** Asks how the first of these posts have fared: as many as one request takes, and at least one. */
  engagement?: (posts: PostName[]) => Promise<Counted | Unavailable>;
  /** All that is published there, by anyone, where that can be listed. */
  pastPosts?(
    progress?: (count: number) => void,
  ): Promise<{ kind: 'listed'; posts: PastPost[] } | Unavailable>;
}

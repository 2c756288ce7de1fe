import type { Instant } from '../../../src/domain/time.ts';
import type { Mode } from './modes.ts';

export const ACCOUNT = { id: '109000000000000001', username: 'slotline', acct: 'slotline' };

export interface Attachment {
  id: string;
  type: string;
  size: number;
  description: string | null;
  /** How many more times it is asked after before it is ready. */
  working: number;
  isAttached?: true;
}

export interface Status {
  id: string;
  at: Instant;
  text: string;
  spoiler: string;
  sensitive: boolean;
  visibility: string;
  language: string | null;
  parent: string | null;
  media: Attachment[];
  /** Such as `favourites_count`, as the API gives them. */
  counts?: Record<string, number>;
  /** The id of the status that it boosts. */
  boosts?: string;
  /** Of another account's status, which a search has fetched: its address. */
  from?: string;
}

/** A request, with its body read. */
export interface Call {
  method: string;
  url: URL;
  headers: Record<string, string | string[] | undefined>;
  json?: unknown;
  form?: FormData;
}

export type Answer = [status: number, body: unknown];

export const NOT_FOUND: Answer = [404, { error: 'Record not found' }];

/** All that one server holds, for its one account. A test may change any of it. */
export class State {
  mode: Mode;
  now: () => Instant;
  origin = 'http://127.0.0.1';
  token = 'stand-in-token';
  scopes = ['read', 'write'];
  /** Oldest first. */
  statuses: Status[] = [];
  /** Other servers' statuses. Only a search by its address tells the id that one has here. */
  readonly remote: Status[] = [];
  readonly media = new Map<string, Attachment>();
  /** How many times a new upload is asked after before it is ready. */
  processing = 0;
  /** As on snac, where the account's own list lacks what is private or direct. */
  listsOnlyOpen = false;
  /** Over HTTP, a post with this text is saved and gets no answer. */
  losesReplyTo?: string;
  readonly keys = new Map<string, { id: string; at: Instant }>();
  readonly lockedKeys = new Set<string>();
  #lastId = 0n;

  constructor(mode: Mode, now: () => Instant) {
    this.mode = { ...mode };
    this.now = now;
  }

  /** Mastodon's are the time and 16 bits. Other servers' are not numbers. */
  newId(): string {
    const timed = BigInt(this.now()) << 16n;
    this.#lastId = timed > this.#lastId ? timed : this.#lastId + 1n;
    return this.mode.countsAsWritten ? `01K${this.#lastId.toString(32).toUpperCase()}` : String(this.#lastId);
  }

  /** Stores a status, as when its owner posts from an app. */
  post(fields: Partial<Status> & { text: string }): Status {
    const usual = { spoiler: '', sensitive: false, visibility: 'public', language: null, parent: null };
    const status = { id: this.newId(), at: this.now(), media: [], ...usual, ...fields };
    this.statuses.push(status);
    return status;
  }

  find = (id: string | undefined): Status | undefined =>
    this.statuses.find((status) => status.id === id) ?? this.remote.find((status) => status.id === id);

  postElsewhere(from: string, fields: Partial<Status> & { text: string }): Status {
    const status = this.post({ ...fields, from });
    this.remote.push(...this.statuses.splice(-1));
    return status;
  }

  invalid = (error: string): Answer => [this.mode.invalid, { error }];
}

import type { Credential } from './schedule/channel.ts';
import type { Instant } from './time.ts';

export interface Clock {
  now(): Instant;
  /** Resolves once `now()` has reached `instant`, and never before. */
  sleepUntil(instant: Instant): Promise<void>;
}

/** Starts executions of the slot state machine. An execution's input is `{ slotId }`. */
export interface Timers {
  /**
   * Starts the execution called `name` at `at`, or at once if that has passed. Calling it again before then
   * moves the time; calling it for an execution that is running does nothing.
   */
  set(timer: { name: string; slotId: string; at: Instant }): Promise<void>;
  /** Does nothing if there is no such timer, or if it has fired. */
  clear(name: string): Promise<void>;
}

export interface Secrets {
  /** A password, token or signing secret, or a sentence that says where the user should have put it. */
  credential(credential: Credential): Promise<{ found: string } | { missing: string }>;
  /** Private state that outlives a process, such as a login. A name is made of letters, digits and `._-/`. */
  read(name: string): Promise<string | undefined>;
  write(name: string, value: string): Promise<void>;
}

/** A file that is too large to hold. Nothing is opened until `chunks` is read, which is done once. */
export interface Streamed {
  size: number;
  chunks: AsyncIterable<Uint8Array>;
}

/** Copies of images, videos and other files, each under the SHA-256 of its bytes. */
export interface Blobs {
  put(hash: string, bytes: Uint8Array): Promise<void>;
  get(hash: string): Promise<Uint8Array | undefined>;
  /** It fails, and stores nothing, if the bytes do not have this hash. */
  write(hash: string, file: Streamed): Promise<void>;
  read(hash: string): Promise<Streamed | undefined>;
}

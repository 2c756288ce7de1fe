import type { Destination } from '../destinations/port.ts';
import type { Notice } from '../domain/notices/notice.ts';
import type { Blobs, Clock, Streamed, Timers } from '../domain/ports.ts';
import type { Face } from '../domain/problems/faces.ts';
import type { Target } from '../domain/schedule/channel.ts';
import type { Slot, SlotEvent } from '../domain/slot-run/slot.ts';
import type { Fetch } from '../net/guarded-fetch.ts';
import type { Send } from '../notifiers/send.ts';
import type { Settings } from '../settings/schema.ts';
import type { Store } from '../store/engine/port.ts';

export interface Observer {
  /** Called after each committed trail entry, for logs and metrics. `slot` is as that entry left it. */
  transition(slot: Slot, event: SlotEvent): void;
  /** Delivers a notice from the outbox. If it throws, the notice stays there for the keeper. */
  notify(notice: Notice): Promise<void>;
  /** Given by a host that wants each channel's stock measured. `days` is the time to its first gap. */
  stock?(channel: string, days: number): void;
  /** Reports a failure that is being survived. */
  error(message: string, cause: unknown): void;
}

/** A send's waits for its turn, among all that are due in one process. */
export interface Turns {
  toSend(): Promise<void>;
  /** To record the answer. It comes once every request that is due has left. */
  toRecord(): Promise<void>;
}

/** All that steps and operations know of the world. Each of `src/hosts` wires one up. */
export interface Runtime {
  settings: Settings;
  /** Who is acting, for the trail. The engine's own steps have no actor. */
  actor?: string;
  /** Whose words operations answer in. By default, the command line's. */
  face?: Face;
  store: Store;
  blobs: Blobs;
  clock: Clock;
  timers: Timers;
  observer: Observer;
  destination(target: Target): Destination;
  /** Given by a host that runs many sends in one process. */
  turns?: Turns;
  /** Sends to a notifier. Only the local engine and the keeper's function use one. */
  send?: Send;
  /** Given where the observer can be slow. It takes the notices that would otherwise be delivered at once. */
  postpone?(notices: Notice[]): void;
  /** Reads a file that a row names, from beside the row's own file. Only the command line has one to give. */
  readFile?(path: string, beside: string | undefined): Promise<Uint8Array>;
  /** The same, for a video. */
  openFile?(path: string, beside: string | undefined): Promise<Streamed>;
  /** Fetches feeds and their entries' pages. By default it is the guarded fetch. */
  fetch?: Fetch;
  /** Told how far a long request has got. */
  progress?(stage: string, done: number, total: number): void;
  /** For a caller who waits on a slot: lets a moment pass, and runs the slot meanwhile if nothing else would. */
  attend(slotId: string): Promise<void>;
  /** How long before its time a slot wakes to dispatch, so that a cold start costs no lateness. */
  wakeEarly: number;
  /** How long past its time a step may be before the keeper takes its execution for dead. */
  stallAfter: number;
}

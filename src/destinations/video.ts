import type { Clip } from '../domain/items/video.ts';
import type { Streamed } from '../domain/ports.ts';
import type { Target } from '../domain/schedule/channel.ts';
import type { Access } from './kind.ts';
import type { Rejected, Unavailable } from './port.ts';

/** The video may be posted. `ticket` is how the destination names it, in plain JSON. */
export type Ready<Ticket> = { kind: 'ready'; ticket: Ticket };

/** It is not ready, though the destination takes posts. Without a `ticket` to ask by, it must be uploaded again. */
export type Waiting<Ticket> = { kind: 'waiting'; reason: string; ticket?: Ticket };

export type UploadAnswer<Ticket> = Ready<Ticket> | Waiting<Ticket> | Rejected | Unavailable;

/** Hands videos to a destination, which may then work on each for minutes. An upload publishes nothing. */
export interface VideoUploader<Ticket = unknown> {
  /** `timeout` is for the sending of the bytes, in milliseconds. */
  upload(clip: Clip, file: Streamed, timeout: number): Promise<UploadAnswer<Ticket>>;
  /** Asks once how the work is going. */
  poll(ticket: Ticket): Promise<UploadAnswer<Ticket>>;
}

/** A kind's part in video-kinds.ts. Opening makes no request. */
export interface VideoKind<T extends Target = Target> {
  open(target: T, access: Access): VideoUploader;
}

/** A clip as `prepare` is given it. In a rehearsal nothing has been uploaded, so there is no ticket. */
export interface ReadyClip extends Clip {
  ticket?: unknown;
}

/** One entry for each post of an item. A GIF that has none goes as a still. */
export type ReadyClips = (ReadyClip | undefined)[];

/**
 * For an upload that fails straight after the account has answered. That is no outage, and may be this file's doing,
 * so its slot must be free to take a substitute.
 */
export const blamingTheUpload = <Ticket>(answer: UploadAnswer<Ticket>): UploadAnswer<Ticket> =>
  answer.kind === 'unavailable' && answer.cause === 'destination_down' && answer.retryAt === undefined
    ? { kind: 'waiting', reason: answer.reason }
    : answer;

/** The same file between two more pieces. */
export const framed = (before: Uint8Array, { size, chunks }: Streamed, after: Uint8Array): Streamed => ({
  size: before.length + size + after.length,
  chunks: (async function* () {
    yield before;
    yield* chunks;
    yield after;
  })(),
});

import { gone } from '../../destinations/image-copy.ts';
import { placeOf } from '../../destinations/index.ts';
import type { Unavailable } from '../../destinations/port.ts';
import type { UploadAnswer } from '../../destinations/video.ts';
import { checksumOf } from '../../domain/checksum.ts';
import type { Item } from '../../domain/items/item.ts';
import type { Clip } from '../../domain/items/video.ts';
import type { Streamed } from '../../domain/ports.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { type Instant, MINUTE, SECOND } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { transact } from '../../runtime/work.ts';
import { readUploads, saveUpload, type Upload } from '../../store/rows/videos.ts';

/** How long before its slot a video is uploaded. Bluesky keeps an upload that no post names for only an hour. */
export const HEAD_START = 30 * MINUTE;
const UPLOAD_LASTS = 55 * MINUTE;
/** A process that is sending the bytes says so this often. After three silences another takes over. */
const BEAT = 20 * SECOND;

/** The clip of one post of an item, on its way to a channel's destination. */
export interface Delivery {
  channel: Channel;
  item: Item;
  post: number;
  clip: Clip;
  /** The sending of its bytes is given up then. */
  until: Instant;
  /** When a send of the item last came to nothing. What was uploaded by then may have been swept. */
  spentAt?: Instant;
}

/**
 * Takes a clip one step on: uploads it, or asks once how its processing is going. The keeper and the drafting checks
 * both call this, and each goes on from the row that the other left. `outage` is set if the destination takes no posts.
 */
export async function advanceUpload(
  runtime: Runtime,
  delivery: Delivery,
): Promise<Upload & { outage?: Unavailable }> {
  const { channel, item, post, clip, until } = delivery;
  const { upload, isOurs } = await takeUp(runtime, delivery);
  if (!isOurs && upload.state !== 'waiting') return upload;

  const save = (changes: Partial<Upload>) =>
    transact(runtime, async ({ tx }) => {
      const { [post]: stored = upload } = await readUploads(tx, item);
      // Another process has begun again, or has heard the end first.
      if (stored.of !== upload.of || stored.startedAt !== upload.startedAt || stored.state !== upload.state)
        return { ...upload, ...changes };
      await saveUpload(tx, item, post, { ...stored, ...changes });
      return { ...stored, ...changes };
    });

  const uploader = await runtime.destination(channel.destination).videos?.();
  if (!uploader) throw new Error('This process cannot upload videos.');
  const send = async () => {
    const file = await runtime.blobs.read(clip.hash);
    if (!file) return gone('the video');
    const body = beating(runtime, file, (busyUntil) => save({ busyUntil }));
    return uploader.upload(clip, body, Math.max(SECOND, until - runtime.clock.now()));
  };
  const answer = await (isOurs ? send() : uploader.poll(upload.ticket));
  const saved = await save({ busyUntil: undefined, ...changesOf(answer) });
  return answer.kind === 'unavailable' ? { ...saved, outage: answer } : saved;
}

/** Gives the upload as it stands, and begins one if none is under way. */
const takeUp = (runtime: Runtime, { channel, item, post, clip, spentAt = 0 }: Delivery) =>
  transact(runtime, async ({ tx, now }) => {
    const of = checksumOf([clip, placeOf(channel.destination)]);
    const { [post]: stored } = await readUploads(tx, item);
    const isCurrent = stored?.of === of && stored.startedAt > Math.max(spentAt, now() - UPLOAD_LASTS);
    const last = isCurrent ? stored : undefined;
    if (last && (last.ticket !== undefined || last.state === 'refused' || now() < (last.busyUntil ?? 0)))
      return { upload: last, isOurs: false };
    const upload: Upload = {
      of,
      state: 'uploading',
      since: last?.since ?? now(),
      startedAt: now(),
      busyUntil: now() + 3 * BEAT,
      reason: 'The video is still being uploaded.',
      warned: last?.warned,
    };
    await saveUpload(tx, item, post, upload);
    return { upload, isOurs: true };
  });

function changesOf(answer: UploadAnswer<unknown>): Partial<Upload> {
  switch (answer.kind) {
    case 'ready':
      return { state: 'ready', ticket: answer.ticket, reason: undefined };
    case 'waiting':
      return { state: 'waiting', ticket: answer.ticket, reason: answer.reason };
    case 'unavailable':
      return { state: 'waiting', reason: answer.reason };
    case 'rejected':
      return { state: 'refused', reason: answer.reason };
  }
}

const beating = (
  { clock }: Runtime,
  { size, chunks }: Streamed,
  beat: (busyUntil: Instant) => Promise<unknown>,
) => ({
  size,
  chunks: (async function* () {
    let last = clock.now();
    for await (const chunk of chunks) {
      yield chunk;
      if (clock.now() < last + BEAT) continue;
      last = clock.now();
      await beat(last + 3 * BEAT);
    }
  })(),
});

import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Failure, messageOf } from '../../domain/errors.ts';
import type { Image, StoredImage } from '../../domain/items/post.ts';
import type { Blobs, Streamed } from '../../domain/ports.ts';
import { MINUTE } from '../../domain/time.ts';
import { fetchStream } from '../../net/guarded-fetch.ts';
import { MAX_VIDEO_BYTES, openVideoFile } from '../image-file.ts';
import { cleanMp4, type Movie } from './mp4.ts';

const DOWNLOAD_TIMEOUT = 10 * MINUTE;
const TOO_LARGE = `it is over ${MAX_VIDEO_BYTES / 1e6} MB`;

export interface VideoSources {
  blobs: Blobs;
  /** Absent where the caller may not name this machine's files. */
  open?: (path: string) => Promise<Streamed>;
  allowHosts: string[];
}

/** Stores a video in the form in which it will be sent. `cause` is a clause. */
export const copyVideo = (video: Image, from: VideoSources) => orCause(copy(video, from));

/** The same, for bytes that can be read only once. */
export const copyUpload = (chunks: AsyncIterable<Uint8Array>, blobs: Blobs) => orCause(spool(chunks, blobs));

/** A failure of the store is not the video's fault. */
const orCause = (copying: Promise<StoredImage>): Promise<StoredImage | { cause: string }> =>
  copying.catch((error: unknown) => {
    if (error instanceof Failure) throw error;
    return { cause: messageOf(error) };
  });

async function copy(video: Image, { blobs, open, allowHosts }: VideoSources): Promise<StoredImage> {
  if ('url' in video) {
    const options = { allowHosts, maxBytes: MAX_VIDEO_BYTES, accept: 'video/*', timeout: DOWNLOAD_TIMEOUT };
    return fetchStream(video.url, options, (chunks) => spool(chunks, blobs));
  }
  if ('hash' in video) return storedAs(video.hash, blobs);
  if (!open) throw new Error('a path works only on the command line. Give its "url"');
  const { size, chunks } = await open(video.path);
  if (size > MAX_VIDEO_BYTES) throw new Error(TOO_LARGE);
  // A copy is named for its hash, so the file is read twice.
  const found = await survey(chunks);
  await blobs.write(found.hash, { size: found.size, chunks: cleanMp4((await open(video.path)).chunks) });
  return found;
}

/** A form checks its row at every change, and must not have the video read each time. A hash's bytes never change. */
let lastSurveyed: StoredImage | undefined;

async function storedAs(hash: string, blobs: Blobs): Promise<StoredImage> {
  const stored = await blobs.read(hash);
  const found = stored && (lastSurveyed?.hash === hash ? lastSurveyed : await survey(stored.chunks));
  // A file that an article carries is stored with its metadata, and is no copy of a video.
  if (found?.hash !== hash) throw new Error('no stored video has that hash');
  return found;
}

/** Keeps the bytes in a temporary file until their hash is known. */
async function spool(source: AsyncIterable<Uint8Array>, blobs: Blobs): Promise<StoredImage> {
  const folder = await mkdtemp(join(tmpdir(), 'slotline-video-'));
  const file = join(folder, 'video');
  try {
    const found = await survey(source, (clean) => pipeline(clean, createWriteStream(file)));
    await blobs.write(found.hash, await openVideoFile(file));
    return found;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function discard(chunks: AsyncIterable<Uint8Array>): Promise<void> {
  for await (const _ of chunks);
}

/** Reads a video to its end, and gives what its copy is. `keep` is handed that copy's bytes on the way. */
export async function survey(source: AsyncIterable<Uint8Array>, keep = discard) {
  const digest = createHash('sha256');
  let size = 0;
  let movie: Movie | undefined;
  async function* measured() {
    for await (const chunk of cleanMp4(source, (read) => (movie = read))) {
      size += chunk.length;
      if (size > MAX_VIDEO_BYTES) throw new Error(TOO_LARGE);
      digest.update(chunk);
      yield chunk;
    }
  }
  await keep(measured());
  if (!movie) throw new Error('it was not read to its end');
  const hash = digest.digest('hex');
  const found = { hash, original: hash, ...movie, size };
  lastSurveyed = found;
  return found;
}

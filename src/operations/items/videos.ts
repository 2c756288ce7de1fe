import { Failure } from '../../domain/errors.ts';
import type { StoredImage } from '../../domain/items/post.ts';
import type { Streamed } from '../../domain/ports.ts';
import { IMAGE_HASH } from '../../intake/fields/media.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { NotFound } from '../scope.ts';

/** Keeps a video for a row to name by its hash. Its metadata is blanked on the way, and so is never stored. */
export async function storeVideo(
  { blobs }: Runtime,
  chunks: AsyncIterable<Uint8Array>,
): Promise<StoredImage> {
  const { copyUpload } = await import('../../media/video/copy-video.ts');
  const stored = await copyUpload(chunks, blobs);
  if ('hash' in stored) return stored;
  throw new Failure('refused', [
    { code: 'bad_video', check: 'video', message: `The video cannot be used: ${stored.cause}.` },
  ]);
}

export async function readVideo({ blobs }: Runtime, hash: string): Promise<Streamed> {
  const stored = IMAGE_HASH.test(hash) && (await blobs.read(hash));
  if (!stored) throw new NotFound('No stored video has that hash.');
  return stored;
}

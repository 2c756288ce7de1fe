import { Failure } from '../../domain/errors.ts';
import type { StoredImage } from '../../domain/items/post.ts';
import { GIF } from '../../domain/items/video.ts';
import { IMAGE_HASH } from '../../intake/fields/media.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { NotFound } from '../scope.ts';

/** Keeps an image for a row to name by its hash. It is fitted first, so a photo's metadata is never stored. */
export async function storeImage({ blobs }: Runtime, bytes: Uint8Array): Promise<StoredImage> {
  const { copyImage } = await import('../../media/copy-image.ts');
  const stored = await copyImage({ path: '', alt: '' }, { blobs, read: async () => bytes, allowHosts: [] });
  // An animated GIF is named by its whole, or a row would get only its first frame.
  if ('hash' in stored) return stored.size ? { ...stored, hash: stored.original, mimeType: GIF } : stored;
  throw new Failure('refused', [
    { code: 'bad_image', check: 'image', message: `The image cannot be used: ${stored.cause}.` },
  ]);
}

export async function readImage({ blobs }: Runtime, hash: string) {
  // On one machine a hash is a file's name.
  const bytes = IMAGE_HASH.test(hash) ? await blobs.get(hash) : undefined;
  if (!bytes) throw new NotFound('No stored image has that hash.');
  return { bytes, mimeType: BY_FIRST_BYTE[bytes[0] ?? 0] ?? 'application/octet-stream' };
}

/** Fitting makes only the first three. */
const BY_FIRST_BYTE: Record<number, string> = {
  255: 'image/jpeg',
  137: 'image/png',
  82: 'image/webp',
  71: GIF,
};

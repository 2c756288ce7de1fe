import { Failure } from '../../domain/errors.ts';
import type { StoredImage } from '../../domain/items/post.ts';
import { IMAGE_HASH } from '../../intake/post-fields.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { NotFound } from '../scope.ts';

/** Keeps an image for a row to name by its hash. It is fitted first, so its metadata is never stored. */
export async function storeImage({ blobs }: Runtime, bytes: Uint8Array): Promise<StoredImage> {
  const { copyImage } = await import('../../media/copy-image.ts');
  const stored = await copyImage({ path: '', alt: '' }, { blobs, read: async () => bytes, allowHosts: [] });
  if ('hash' in stored) return stored;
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

/** Fitting makes only these three. */
const BY_FIRST_BYTE: Record<number, string> = { 255: 'image/jpeg', 137: 'image/png', 82: 'image/webp' };

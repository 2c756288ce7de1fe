import { sha256 } from '../domain/checksum.ts';
import { messageOf } from '../domain/errors.ts';
import type { Image, StoredImage } from '../domain/items/post.ts';
import type { Blobs } from '../domain/ports.ts';
import type { ImageLimit } from '../domain/schedule/destination-rules.ts';
import { SECOND } from '../domain/time.ts';
import { fetchUrl } from '../net/guarded-fetch.ts';
import { fitImage, ifFitting } from './fit-image.ts';
import { MAX_IMAGE_BYTES } from './image-file.ts';

/** For an upload, whose channel is not known yet, and for a destination with no limit of its own. */
const USUAL_SIZE = { bytes: 2_000_000, side: 4000 };
const MAX_MEGAPIXELS = 120;
const DOWNLOAD_TIMEOUT = 30 * SECOND;

export interface ImageSources {
  blobs: Blobs;
  /** Absent where the caller may not name this machine's files. */
  read?: (path: string) => Promise<Uint8Array>;
  allowHosts: string[];
}

/** Stores an image in the form in which it will be sent. `cause` is a clause. */
export async function copyImage(
  image: Image,
  from: ImageSources,
  limit: ImageLimit | null = null,
): Promise<StoredImage | { cause: string }> {
  const original = await readOriginal(image, from);
  if ('cause' in original) return original;
  const limits = { ...(limit ?? USUAL_SIZE), megapixels: MAX_MEGAPIXELS };
  // A stored image has been fitted once, so if it is small enough it would only lose by being encoded again.
  const kept = 'hash' in image ? await ifFitting(original.bytes, limits) : undefined;
  const fitted = kept ?? (await fitImage(original.bytes, limits));
  if ('cause' in fitted) return { cause: fitted.cause };
  const { bytes, ...facts } = fitted;
  const hash = sha256(bytes);
  await from.blobs.put(hash, bytes);
  const copy = { hash, original: sha256(original.bytes), ...facts };
  // Whether a GIF can go out moving depends on the channel, and its settings may change. So both forms are kept.
  if (!facts.animated || Buffer.from(original.bytes.subarray(0, 3)).toString() !== 'GIF') return copy;
  await from.blobs.put(copy.original, original.bytes);
  return { ...copy, size: original.bytes.length };
}

async function readOriginal(
  image: Image,
  { blobs, read, allowHosts }: ImageSources,
): Promise<{ bytes: Uint8Array } | { cause: string }> {
  if ('url' in image) {
    const accept = 'image/jpeg,image/png,image/webp,image/*;q=0.5';
    return fetchUrl(image.url, { allowHosts, maxBytes: MAX_IMAGE_BYTES, accept, timeout: DOWNLOAD_TIMEOUT });
  }
  if ('hash' in image) {
    const bytes = await blobs.get(image.hash);
    return bytes ? { bytes } : { cause: 'no stored image has that hash' };
  }
  if (!read) return { cause: 'a path works only on the command line. Give its "url"' };
  return read(image.path).then(
    (bytes) => ({ bytes }),
    (error: unknown) => ({ cause: messageOf(error) }),
  );
}

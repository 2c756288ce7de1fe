import { messageOf } from '../domain/errors.ts';
import type { Item } from '../domain/items/item.ts';
import { type Image, nameOfImage, type StoredImage } from '../domain/items/post.ts';
import type { Attachments } from './attachments.ts';
import { unavailable } from './keyed.ts';
import type { Rejected, Unavailable } from './port.ts';

/** Reads the copy that intake made of one of an item's images. */
export async function readCopy(
  image: Image,
  item: Item,
  stored: Pick<Attachments, 'image'> | undefined,
): Promise<({ kind: 'copy'; bytes: Uint8Array } & StoredImage) | Rejected | Unavailable> {
  const name = nameOfImage(image);
  const copy = item.images?.[name];
  const read = await readStored(copy?.hash, `the image ${name}`, stored);
  if (read.kind === 'unavailable') return read;
  return copy && read.kind === 'copy'
    ? { ...copy, ...read }
    : { ...gone(`the image ${name}`), remedy: 'give_images_again' };
}

/** `what` names the file in a sentence. */
export async function readStored(
  hash: string | undefined,
  what: string,
  stored: Pick<Attachments, 'image'> | undefined,
): Promise<{ kind: 'copy'; bytes: Uint8Array } | Rejected | Unavailable> {
  if (!stored) return unavailable('destination_down', 'This process has no access to the stored images.');
  try {
    const bytes = hash && (await stored.image(hash));
    return bytes ? { kind: 'copy', bytes } : gone(what);
  } catch (error) {
    return unavailable('destination_down', `The copy of ${what} could not be read: ${messageOf(error)}`);
  }
}

export const gone = (what: string): Rejected => ({
  kind: 'rejected',
  reason: `The copy of ${what} is gone.`,
});

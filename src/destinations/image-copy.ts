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
  if (!stored) return unavailable('destination_down', 'This process has no access to the stored images.');
  const name = nameOfImage(image);
  const copy = item.images?.[name];
  try {
    const bytes = copy && (await stored.image(copy.hash));
    if (copy && bytes) return { kind: 'copy', bytes, ...copy };
    return {
      kind: 'rejected',
      reason: `The copy of the image ${name} is gone.`,
      remedy: 'give_images_again',
    };
  } catch (error) {
    return unavailable(
      'destination_down',
      `The copy of the image ${name} could not be read: ${messageOf(error)}`,
    );
  }
}

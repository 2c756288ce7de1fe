import type { Item } from '../../../domain/items/item.ts';
import { postsOf } from '../../../domain/items/post.ts';
import type { Attachments } from '../../attachments.ts';
import { readCopy } from '../../image-copy.ts';
import type { Prepared, Rejected, Unavailable } from '../../port.ts';
import type { Preparation, Upload } from './payload.ts';
import type { Uploader } from './upload.ts';

/** A preparation is stored in a row, which holds 400 kB. */
const MAX_ABOUT = 600;

/** Uploads the copies that intake made. A post never goes without one of its images. */
export async function prepareThread(
  item: Item,
  stored: Pick<Attachments, 'image'> | undefined,
  upload: Uploader,
): Promise<Prepared<Preparation> | Rejected | Unavailable> {
  const preparation: Preparation = [];
  for (const { images = [] } of postsOf(item.content)) {
    const uploads: Upload[] = [];
    for (const image of images) {
      const copy = await readCopy(image, item, stored);
      if (copy.kind !== 'copy') return copy;
      const { bytes, mimeType, width, height } = copy;
      const answer = await upload({ bytes, mimeType, alt: image.alt });
      if (answer.kind !== 'uploaded') return answer;
      const alt = image.alt ? `alt text: ${image.alt}` : 'no alt text';
      const about = `${width}x${height} ${mimeType}, ${bytes.length.toLocaleString('en')} bytes, ${alt}`;
      uploads.push({ id: answer.id, about: about.slice(0, MAX_ABOUT) });
    }
    preparation.push(uploads);
  }
  return { kind: 'prepared', preparation };
}

import type { Item } from '../../../domain/items/item.ts';
import { postsOf } from '../../../domain/items/post.ts';
import type { Clip } from '../../../domain/items/video.ts';
import type { Attachments } from '../../attachments.ts';
import { readCopy } from '../../image-copy.ts';
import type { Prepared, Rejected, Unavailable } from '../../port.ts';
import type { ReadyClips } from '../../video.ts';
import type { Preparation, Upload } from './payload.ts';
import { NOT_UPLOADED, type Uploader } from './upload.ts';

/** A preparation is stored in a row, which holds 400 kB. */
const MAX_ABOUT = 600;

/** Uploads the copies that intake made. A post never goes without one of its images. */
export async function prepareThread(
  item: Item,
  stored: Pick<Attachments, 'image'> | undefined,
  upload: Uploader,
  clips: ReadyClips = [],
): Promise<Prepared<Preparation> | Rejected | Unavailable> {
  const preparation: Upload[][] = [];
  for (const { images = [] } of postsOf(item.content)) {
    const clip = clips[preparation.length];
    if (clip) {
      preparation.push([{ id: String(clip.ticket ?? NOT_UPLOADED), about: about(clip), moves: true }]);
      continue;
    }
    const uploads: Upload[] = [];
    for (const image of images) {
      const copy = await readCopy(image, item, stored);
      if (copy.kind !== 'copy') return copy;
      const { bytes, mimeType } = copy;
      const answer = await upload({ bytes, mimeType, alt: image.alt });
      if (answer.kind !== 'uploaded') return answer;
      uploads.push({ id: answer.id, about: about({ ...copy, size: bytes.length, alt: image.alt }) });
    }
    preparation.push(uploads);
  }
  return { kind: 'prepared', preparation: { uploads: preparation } };
}

function about({ width, height, mimeType, size, alt }: Clip): string {
  const described = alt ? `alt text: ${alt}` : 'no alt text';
  return `${width}x${height} ${mimeType}, ${size.toLocaleString('en')} bytes, ${described}`.slice(
    0,
    MAX_ABOUT,
  );
}

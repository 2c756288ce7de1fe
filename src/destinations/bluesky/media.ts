import type { Item } from '../../domain/items/item.ts';
import type { Post } from '../../domain/items/post.ts';
import { SECOND } from '../../domain/time.ts';
import type { Attachments } from '../attachments.ts';
import { readCopy } from '../image-copy.ts';
import type { Rejected, Unavailable } from '../port.ts';
import type { ImageEntry, Media } from './post.ts';
import type { Upload } from './upload.ts';

const IMAGE_TIMEOUT = 30 * SECOND;
/** The rest of the time is for uploading the thumbnail. */
const SHARE_FOR_READING = 0.75;

/** Older apps show no gallery, so a post has one only for more images than this. */
const MOST_WITHOUT_GALLERY = 4;

export interface MediaTools {
  attachments?: Attachments;
  upload: Upload;
}

/** Uploads the copies that intake made. A post never goes without one of its images. */
export async function imagesOf(
  { images = [] }: Post,
  item: Item,
  { attachments, upload }: MediaTools,
): Promise<{ kind: 'media'; media?: Media } | Rejected | Unavailable> {
  if (images.length === 0) return { kind: 'media' };
  const answers = await Promise.all(
    images.map(async (image) => {
      const copy = await readCopy(image, item, attachments);
      if (copy.kind !== 'copy') return copy;
      const answer = await upload({ bytes: copy.bytes, mimeType: copy.mimeType }, IMAGE_TIMEOUT);
      if (answer.kind !== 'uploaded') return answer;
      const aspectRatio = { width: copy.width, height: copy.height };
      return { kind: 'image', entry: { image: answer.blob, alt: image.alt, aspectRatio } } as const;
    }),
  );
  const entries = [];
  for (const answer of answers) {
    if (answer.kind !== 'image') return answer;
    entries.push(answer.entry);
  }
  return { kind: 'media', media: embedOfImages(entries) };
}

function embedOfImages(images: ImageEntry[]): Media {
  if (images.length <= MOST_WITHOUT_GALLERY) return { $type: 'app.bsky.embed.images', images };
  const items = images.map((image) => ({ $type: 'app.bsky.embed.gallery#image', ...image }) as const);
  return { $type: 'app.bsky.embed.gallery', items };
}

/** Whatever goes wrong, the post goes. `note` is a sentence on what it goes without. */
export async function cardOf(
  uri: string,
  { text }: Post,
  { attachments, upload }: MediaTools,
  timeLeft: () => number,
): Promise<{ media?: Media; note?: string }> {
  const $type = 'app.bsky.embed.external';
  if (!attachments) return {};
  const card = await attachments.card(uri, Math.ceil(timeLeft() * SHARE_FOR_READING));
  if ('cause' in card) {
    if (text.includes(uri)) return { note: `No card for ${uri}: ${card.cause}.` };
    // The card is all that carries this link.
    const external = { uri, title: URL.parse(uri)?.host ?? uri, description: '' };
    return { media: { $type, external }, note: `The card for ${uri} shows only its host: ${card.cause}.` };
  }
  const external = { uri, title: card.title, description: card.description };
  const thumb = card.thumb && (await upload(card.thumb, timeLeft()));
  if (thumb?.kind === 'uploaded') return { media: { $type, external: { ...external, thumb: thumb.blob } } };
  return { media: { $type, external }, note: thumb && `The card for ${uri} has no image. ${thumb.reason}` };
}

import type { Item } from '../../../domain/items/item.ts';
import { nameOfImage, type Post } from '../../../domain/items/post.ts';
import { GIF, nameOfCaptions } from '../../../domain/items/video.ts';
import { SECOND } from '../../../domain/time.ts';
import { readStored } from '../../image-copy.ts';
import type { Rejected, Unavailable } from '../../port.ts';
import type { ReadyClip } from '../../video.ts';
import type { MediaTools } from '../media.ts';
import { blobRefOf, type Media, type VideoEmbed } from '../post.ts';
import { blobSchema } from '../upload.ts';

const CAPTIONS_TIMEOUT = 10 * SECOND;

/** Names a video that is ready, and uploads its captions. `lang` is for those that state none. */
export async function videoOf(
  { video }: Post,
  item: Item,
  { ticket, hash, size, mimeType, width, height, alt }: ReadyClip,
  { attachments, upload, lang = 'und' }: MediaTools & { lang?: string },
): Promise<{ kind: 'media'; media: Media } | Rejected | Unavailable> {
  const copies = video && item.images?.[nameOfImage(video)]?.captions;
  const captions: VideoEmbed['captions'] = [];
  for (const [place, each] of (video?.captions ?? []).entries()) {
    const name = nameOfCaptions(each, place);
    const copy = await readStored(copies?.[name], `the captions ${name}`, attachments);
    if (copy.kind !== 'copy') return copy;
    const answer = await upload({ bytes: copy.bytes, mimeType: 'text/vtt' }, CAPTIONS_TIMEOUT);
    if (answer.kind !== 'uploaded') return answer;
    captions.push({ lang: each.lang ?? lang, file: answer.blob });
  }
  const media: VideoEmbed = {
    $type: 'app.bsky.embed.video',
    video: ticket ? blobSchema.parse(ticket) : blobRefOf({ hash, size, mimeType }),
    aspectRatio: { width, height },
    ...(alt && { alt }),
    ...(captions.length > 0 && { captions }),
    ...(mimeType === GIF && { presentation: 'gif' }),
  };
  return { kind: 'media', media };
}

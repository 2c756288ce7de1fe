import type { Channel } from '../schedule/channel.ts';
import type { Item } from './item.ts';
import { type Captions, type Image, nameOfImage, type Post, postsOf } from './post.ts';

export const GIF = 'image/gif';

/** What goes out moving in one post: the copy of its video, or of its animated GIF. */
export interface Clip {
  hash: string;
  size: number;
  mimeType: string;
  width: number;
  height: number;
  seconds?: number;
  alt: string;
}

type Subject = Pick<Item, 'content' | 'images'>;
type Sender = Pick<Channel, 'rules' | 'destination'>;

/** A post has images or a video, so this is all that it shows. */
export const picturesOf = ({ images, video }: Post): Image[] => [
  ...(images ?? []),
  ...(video ? [video] : []),
];

/** The key of a captions file in its video's copy. */
export const nameOfCaptions = (captions: Captions, place: number): string =>
  'path' in captions ? captions.path : 'url' in captions ? captions.url : `number ${place + 1}`;

/** The language in a name such as clip.en.vtt. */
export const languageInName = (name: string): string | undefined =>
  /\.([a-z]{2}(?:-[A-Za-z]{2,4})?)\.(?:vtt|srt)(?:\?.*)?$/.exec(name)?.[1];

/** Whether any channel might have a clip to upload for it. */
export const mayMove = ({ images = {} }: Pick<Item, 'images'>): boolean =>
  Object.values(images).some(({ size }) => size !== undefined);

/** One entry for each post of the item. */
export const clipsOf = (item: Subject, channel: Sender): (Clip | undefined)[] =>
  postsOf(item.content).map((post) => clipOf(post, item, channel));

/** A GIF moves only as a video, so it must be its post's one picture, and go where GIFs are converted. */
export function clipOf(post: Post, item: Subject, { rules, destination }: Sender): Clip | undefined {
  const [picture, another] = picturesOf(post);
  const copy = picture && !another && item.images?.[nameOfImage(picture)];
  if (!copy || copy.size === undefined) return undefined;
  const { original: hash, size, width, height, seconds } = copy;
  const clip = { hash, size, mimeType: copy.mimeType, width, height, seconds, alt: picture.alt };
  if (post.video) return clip;
  const limit = rules.limits.video;
  const { bytes = limit?.bytes ?? 0, pixels = width * height } = limit?.gif ?? {};
  const moves = limit?.types(destination).includes(GIF) && size <= bytes && width * height <= pixels;
  return moves ? { ...clip, mimeType: GIF } : undefined;
}

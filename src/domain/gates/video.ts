import type { Item } from '../items/item.ts';
import type { Post } from '../items/post.ts';
import { clipOf } from '../items/video.ts';
import { type Finding, finding } from '../problems/finding.ts';
import { field, say } from '../problems/sentence.ts';
import type { Channel } from '../schedule/channel.ts';

const megabytes = (bytes: number): string => `${Number((bytes / 1e6).toFixed(1))} MB`;

const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

/** What the destination would have against a post's video. It is part of the `length` gate. */
export function videoFault(post: Post, subject: string, item: Item, channel: Channel): Finding | undefined {
  const { video, images, card } = post;
  if (!video) return undefined;
  const { name, fields, limits } = channel.rules;
  const fault = (code: string, words: string) => finding(code, `${subject} has ${words}`, { field: 'video' });
  if (images)
    return fault('video_and_images', 'both a video and images, and a post shows only one or the other.');
  if (typeof card === 'string' && fields.card === 'sends') {
    const words = say`${subject} has both a video and a card, and a post shows only one. Remove ${field('card')}.`;
    return finding('video_and_card', words);
  }
  const clip = clipOf(post, item, channel);
  if (!clip || !limits.video) return undefined;
  const { bytes, seconds = Number.POSITIVE_INFINITY, pixels = Number.POSITIVE_INFINITY } = limits.video;
  const { width, height, size, mimeType, seconds: length = 0 } = clip;
  if (!limits.video.types(channel.destination).includes(mimeType))
    return fault(
      'bad_video',
      `a QuickTime video, which channel ${channel.name} cannot send. Export it as MP4.`,
    );
  if (size > bytes)
    return fault('video_too_large', `a video of ${megabytes(size)}, and ${name} takes ${megabytes(bytes)}.`);
  if (Math.round(length) > seconds)
    return fault(
      'video_too_long',
      `a video that runs for ${clock(Math.round(length))}, and ${name} takes ${clock(seconds)}.`,
    );
  if (width * height > pixels)
    return fault(
      'video_too_large',
      `a video of ${width} by ${height} pixels, and ${name} takes ${pixels.toLocaleString('en')} in all.`,
    );
  const hasLanguage = item.content.langs ?? channel.destination.langs;
  if (limits.video.captions && !hasLanguage && video.captions?.some(({ lang }) => !lang))
    return fault(
      'bad_video',
      'captions in no stated language. Give their "lang", or name the file as in clip.en.vtt.',
    );
  return undefined;
}

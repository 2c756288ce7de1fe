import type { DestinationRules } from '../../domain/schedule/destination-rules.ts';
import { isPostAddress, pageOf } from './addresses.ts';
import { fitsInPost, MAX_POST_BYTES, MAX_POST_GRAPHEMES, postLength, richText } from './rich-text.ts';
import { videoServiceOf } from './video/route.ts';

function measure(text: string) {
  const { graphemes, bytes } = postLength(text);
  return bytes > MAX_POST_BYTES && graphemes <= MAX_POST_GRAPHEMES
    ? { used: bytes, limit: MAX_POST_BYTES, unit: 'bytes' }
    : { used: graphemes, limit: MAX_POST_GRAPHEMES, unit: 'graphemes' };
}

export const rules: DestinationRules = {
  name: 'Bluesky',
  publishes: 'posts',
  fields: {
    title: 'ignores',
    summary: 'ignores',
    tags: 'ignores',
    images: 'sends',
    video: 'sends',
    thread: 'sends',
    quote: 'sends',
    replyTo: 'sends',
    repost: 'sends',
    card: 'sends',
    langs: 'sends',
    labels: 'sends',
    replies: 'sends',
    spoiler: 'ignores',
    visibility: 'ignores',
  },
  limits: {
    text: { measure, fits: fitsInPost },
    images: { perPost: 10, bytes: 2_000_000, side: 4000 },
    video: {
      bytes: 300_000_000,
      seconds: 600,
      // A post names only MP4, and it takes the service to make one of anything else.
      types: (target) => ['video/mp4', ...(videoServiceOf(target) ? ['video/quicktime', 'image/gif'] : [])],
      captions: true,
    },
  },
  addresses: { isPost: isPostAddress, page: pageOf },
  display: richText,
};

import type { DestinationRules, ServerLimits } from '../../domain/schedule/destination-rules.ts';
import { countAsShown, countAsWritten } from './count.ts';

/** What Mastodon has as it comes. Each stands for a limit that a server does not state. */
const USUAL = {
  characters: 500,
  /** What a link counts for. With 0, links and mentions count as they are written. */
  perLink: 23,
  images: 4,
  imageBytes: 16 * 2 ** 20,
  imagePixels: 33_177_600,
  videoBytes: 99 * 2 ** 20,
  videoPixels: 3840 * 2160,
  alt: 1500,
  /** How many uploads it takes in half an hour. With 0, it has no such limit. */
  uploads: 30,
};

export type Limits = Partial<typeof USUAL>;

/** The server shrinks a picture to about this anyway, and a larger one only takes longer to upload. */
const LARGEST_IMAGE = { bytes: 2_000_000, side: 4000 };

function withLimits(learnt: ServerLimits | null): DestinationRules {
  const { characters, perLink, images, imageBytes, imagePixels, videoBytes, videoPixels, alt, uploads } = {
    ...USUAL,
    ...learnt,
  };
  return {
    ...rules,
    limits: {
      text: {
        measure: (text, { spoiler = '' } = {}) => ({
          used: (perLink ? countAsShown : countAsWritten)(text.trim(), spoiler, perLink),
          limit: characters,
          unit: 'characters',
        }),
        fits: (text, { spoiler = '' } = {}) =>
          text.length + spoiler.length + perLink * (text.split('://').length - 1) <= characters,
      },
      images: {
        perPost: images,
        perItem: uploads || undefined,
        alt,
        bytes: Math.min(imageBytes, LARGEST_IMAGE.bytes),
        side: Math.min(Math.floor(Math.sqrt(imagePixels)), LARGEST_IMAGE.side),
      },
      video: {
        bytes: videoBytes,
        pixels: videoPixels,
        types: () => ['video/mp4', 'video/quicktime', 'image/gif'],
        gif: { bytes: imageBytes, pixels: 1280 * 720 },
        captions: false,
      },
      learnt,
    },
  };
}

export const rules: DestinationRules = {
  name: 'Mastodon',
  publishes: 'posts',
  fields: {
    title: 'ignores',
    summary: 'ignores',
    tags: 'ignores',
    images: 'sends',
    video: 'sends',
    thread: 'sends',
    // It names a post on Bluesky.
    quote: 'refuses',
    // The server makes a card of the first link by itself.
    card: 'ignores',
    replyTo: 'sends',
    repost: 'sends',
    langs: 'sends',
    labels: 'sends',
    replies: 'ignores',
    spoiler: 'sends',
    visibility: 'sends',
  },
  // Until the server's are known, no slot may refuse an item on a guess.
  limits: { text: null, images: null, video: null },
  withLimits,
  // Any server that speaks ActivityPub may have it, at an address of any form.
  addresses: { isPost: (address) => /^https?:\/\/(?!bsky\.app\/)[^/\s]+\/\S+$/.test(address) },
};

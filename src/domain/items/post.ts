import type { Instant } from '../time.ts';

/** An image as its row names it: a file, an address, or the hash of one that was uploaded. */
export type Image = { alt: string } & ({ path: string } | { url: string } | { hash: string });

/** WebVTT or SubRip. Without `lang`, they are in the post's first language. */
export type Captions = { lang?: string } & ({ path: string } | { url: string } | { text: string });

export type Video = Image & { captions?: Captions[] };

/** The copy of an image or a video, made at intake: without metadata and, for an image, upright and small enough. */
export interface StoredImage {
  hash: string;
  /** The hash of the original, by which another picture under the same name is told apart. */
  original: string;
  mimeType: string;
  width: number;
  height: number;
  /** The original moved, and this is its first frame. */
  animated?: true;
  /** Set for a video or an animated GIF, which is kept whole under `original`. It counts those bytes. */
  size?: number;
  seconds?: number;
  /** The hashes of a video's captions, by their names. */
  captions?: Record<string, string>;
}

/** One post, alone or in a thread. */
export interface Post {
  text: string;
  images?: Image[];
  video?: Video;
  /** The link to show as a card. By default it is the source or the text's first link, and `false` shows none. */
  card?: string | boolean;
  /** The `at://` or bsky.app address of a post. */
  quote?: string;
}

export const SELF_LABELS = ['sexual', 'nudity', 'porn', 'graphic-media'] as const;
export const REPLIERS = ['mentioned', 'following', 'followers'] as const;

export const VISIBILITIES = ['public', 'unlisted', 'private', 'direct'] as const;
export type Visibility = (typeof VISIBILITIES)[number];

/** A post that is out, as a destination that names its own posts knows it. `at` is by that server's clock. */
export interface SentPost {
  id: string;
  uri: string;
  at: Instant;
}

/** What applies to a whole thread. */
export interface PostOptions {
  /** The posts that follow the first. */
  thread?: Post[];
  /** The post that it answers, or reposts: its address, or the id of the item that it is. */
  replyTo?: string;
  repost?: string;
  langs?: string[];
  labels?: (typeof SELF_LABELS)[number][];
  /** Who may reply: `REPLIERS`, and lists by their `at://` addresses. Empty means nobody, and absent everyone. */
  replies?: string[];
  /** A content warning in words, which readers see in place of the text until they open it. */
  spoiler?: string;
  visibility?: Visibility;
}

export const postsOf = (content: Post & PostOptions): Post[] => [content, ...(content.thread ?? [])];

/** The key of an image's copy in its item. */
export const nameOfImage = (image: Image): string =>
  'path' in image ? image.path : 'url' in image ? image.url : image.hash;

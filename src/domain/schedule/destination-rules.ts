import type { Post, PostOptions } from '../items/post.ts';
import type { Target } from './channel.ts';

/** The fields of a row that a destination may have no use for. Every kind must answer for one that is added. */
export type OptionalField = Exclude<keyof Post, 'text'> | keyof PostOptions | 'title' | 'summary' | 'tags';

/** What a kind of destination takes, and how much of it. The gates, intake and the console go by these. */
export interface DestinationRules {
  /** As it stands in a sentence: "Bluesky", "a folder". */
  name: string;
  /** A post must link to its source. Only a kind that publishes articles takes a Markdown file. */
  publishes: 'posts' | 'articles';
  /** An item with a field that the kind `refuses` is refused, since it would make no sense without it. */
  fields: Record<OptionalField, 'sends' | 'ignores' | 'refuses'>;
  /** Each is `null` where the kind has no limit of its own. */
  limits: {
    text: TextLimit | null;
    images: ImageLimit | null;
    video: VideoLimit | null;
    /** What `withLimits` was given. */
    learnt?: ServerLimits | null;
  };
  /** For a kind whose servers set their own limits: the rules on one that gave these, or that could not be asked. */
  withLimits?(learnt: ServerLimits | null): DestinationRules;
  /** For a kind whose posts can be answered or reposted. `page` gives what a reader elsewhere can open. */
  addresses?: { isPost(address: string): boolean; page?(address: string): string };
  /** A text as its readers will see it, if that is not just as it was written. */
  display?(text: string): DisplayedText;
}

/** What a server says of its limits, under names that only its kind reads. */
export type ServerLimits = Record<string, number>;

/** The limit on the text of one post, or of an article's body. */
export interface TextLimit {
  /** Counts as the destination does. Where it has several limits, this gives the one that matters. */
  measure(
    text: string,
    options?: Pick<PostOptions, 'spoiler'>,
  ): { used: number; limit: number; unit: string };
  /** A quicker way to learn that a text is within the limit. */
  fits?(text: string, options?: Pick<PostOptions, 'spoiler'>): boolean;
}

export interface ImageLimit {
  perPost: number;
  /** The most in a whole thread, where uploads are rationed. */
  perItem?: number;
  /** The longest alt text, in characters. */
  alt?: number;
  /** Intake shrinks an image to this many bytes, and to this many pixels on its longest side. */
  bytes: number;
  side: number;
}

export interface VideoLimit {
  bytes: number;
  seconds?: number;
  /** In one frame. */
  pixels?: number;
  /** The media types that reach this target as videos. With `image/gif`, an animated GIF goes out moving. */
  types(target: Target): string[];
  /** Where a GIF has limits of its own. */
  gif?: { bytes: number; pixels: number };
  captions: boolean;
}

export interface DisplayedText {
  text: string;
  /** Its links, tags and mentions, in order. Offsets count UTF-8 bytes, and the end is exclusive. */
  spans: { byteStart: number; byteEnd: number; url?: string }[];
}

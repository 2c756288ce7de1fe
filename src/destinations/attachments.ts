import type { VideoKind } from './video.ts';

/** What a page says of itself. */
export interface Card {
  title: string;
  description: string;
  thumb?: { bytes: Uint8Array; mimeType: string };
}

/**
 * The heavy side of preparing a post: stored images, pages, an image library and the uploading of videos. It is handed in, and only
 * `prepare` uses it, so that a function that only sends need not carry it.
 */
export interface Attachments {
  /** The copy that intake stored. */
  image(hash: string): Promise<Uint8Array | undefined>;
  /** Takes about `timeout` milliseconds at most, and never throws. `cause` is a clause. */
  card(url: string, timeout: number): Promise<Card | { cause: string }>;
  videoKind(type: string): Promise<VideoKind | undefined>;
}

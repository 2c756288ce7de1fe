/** What a page says of itself. */
export interface Card {
  title: string;
  description: string;
  thumb?: { bytes: Uint8Array; mimeType: string };
}

/**
 * The heavy side of preparing a post: stored images, pages and an image library. It is handed in, and only
 * `prepare` uses it, so that a function that only sends need not carry it.
 */
export interface Attachments {
  /** The copy that intake stored. */
  image(hash: string): Promise<Uint8Array | undefined>;
  /** Takes about `timeout` milliseconds at most, and never throws. `cause` is a clause. */
  card(url: string, timeout: number): Promise<Card | { cause: string }>;
}

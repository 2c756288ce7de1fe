import type { PostOptions } from './post.ts';

/** The post that a reply or a repost is about, as its row names it. */
export const referenceOf = ({ replyTo, repost }: PostOptions): string | undefined => repost ?? replyTo;

/** An id holds no slash. */
export const isAddress = (reference: string): boolean => reference.includes('/');

/** The id of the item that it replies to or reposts, if it does not go by an address. */
export function referredId(content: PostOptions): string | undefined {
  const reference = referenceOf(content);
  return reference === undefined || isAddress(reference) ? undefined : reference;
}

/** How a sentence says what it does: "it replies to", "it reposts". */
export const verbOf = ({ repost }: PostOptions): string => (repost ? 'reposts' : 'replies to');

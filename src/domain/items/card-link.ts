import { canonicalUrl } from '../text/canonical-url.ts';
import { findLinks } from '../text/links.ts';
import type { Post } from './post.ts';
import type { Source } from './source.ts';

/** The link that a post shows as a card, if any. */
export function cardLink(
  { text, images, video, quote, card }: Post,
  source: Source | undefined,
  byDefault: boolean,
) {
  if (images?.length || video || !(card ?? byDefault)) return undefined;
  if (typeof card === 'string') return card.replace(/\s/g, encodeURIComponent);
  const links = findLinks(text).flatMap(({ url }) => (url === quote ? [] : url));
  const sourceUrl = source && canonicalUrl(source.url);
  return links.find((url) => canonicalUrl(url) === sourceUrl) ?? links[0];
}

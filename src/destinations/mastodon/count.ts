import { countGraphemes } from 'unicode-segmenter/grapheme';
import { findLinks } from '../../domain/text/links.ts';

/** The `@host` of `@user@host`. */
export const HOST_OF_MENTION = /(?<=(?<![=/\p{L}\p{N}_])@\w[\w.-]{0,100})@[\p{L}\p{N}_.-]*[\p{L}\p{N}_]/gu;

/** Mastodon takes an address for a link only if its host ends in a top-level domain. */
const hasDomainName = (url: string): boolean => /\.(xn--.+|[a-z]{2,})$/.test(new URL(url).hostname);

/** Mastodon's count: graphemes, with each link as `perLink` of them, and `@user@host` as `@user`. */
export function countAsShown(text: string, spoiler: string, perLink: number): number {
  let counted = '';
  let done = 0;
  for (const { start, end, url } of findLinks(text)) {
    if (!URL.canParse(url) || !hasDomainName(url)) continue;
    counted += text.slice(done, start) + 'x'.repeat(perLink);
    done = end;
  }
  return countGraphemes(spoiler + (counted + text.slice(done)).replace(HOST_OF_MENTION, ''));
}

/** GoToSocial's count: code points, with no discount. */
export const countAsWritten = (text: string, spoiler: string): number => [...(spoiler + text)].length;

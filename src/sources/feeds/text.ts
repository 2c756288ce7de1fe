import { stripVTControlCharacters } from 'node:util';
import { decodeHTMLStrict } from 'entities';
import { Parser } from 'htmlparser2';
import { clipped } from '../../domain/feeds/template.ts';

/** More than any post has room for. */
const LONGEST = 1000;
/** A summary may be a whole article, of which only the start is wanted. */
const HTML_READ = 20_000;

const UNSEEN = /^(script|style|template|svg|figure|noscript|iframe)$/;
const PARTS_WORDS = /^(p|div|br|hr|li|dt|dd|td|th|h\d|blockquote|pre|section|article)$/;

/** Plain text on one line, without the characters that steer a terminal or turn a line round. */
export function plainText(text = ''): string {
  const line = stripVTControlCharacters(text)
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, '')
    .trim();
  return line.length > LONGEST ? clipped(line.slice(0, LONGEST), () => true) : line;
}

/** What a reader would see of some HTML. */
export function textOfHtml(html = ''): string {
  let text = '';
  let hidden = 0;
  const edge = (step: number) => (name: string) => {
    if (UNSEEN.test(name)) hidden += step;
    if (PARTS_WORDS.test(name)) text += ' ';
  };
  const ontext = (part: string) => {
    if (hidden === 0) text += part;
  };
  new Parser({ onopentagname: edge(1), onclosetag: edge(-1), ontext }).end(html.slice(0, HTML_READ));
  return plainText(text);
}

/** RSS does not say whether a title is HTML. "A <b>bold</b> plan" is, and "The <dialog> element" is not. */
export const textOfTitle = (title = ''): string =>
  /<\/[a-z]+\d?>|<(br|img)\b[^<>]*[/"']>/i.test(title)
    ? textOfHtml(title)
    : plainText(decodeHTMLStrict(title));

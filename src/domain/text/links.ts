import { withoutHostSuffix, withoutPathSuffix } from './link-suffixes.ts';

/** A link as written. `start` and `end` index the string, so `text.slice(start, end)` is `url`. */
export interface Link {
  start: number;
  end: number;
  url: string;
}

/** The ideographic and full-width marks. It leaves out 々, which is a letter, and ・, which joins names. */
export const CJK_PUNCTUATION =
  /[\u3001-\u3004\u3008-\u3020\u3030\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff64…—]/u;

const SCHEME = /(?<![a-z])https?:\/\//gi;
/** The two joiners are excepted because Persian words and emoji are spelled with them. */
const BLANK = /(?![\u200c\u200d])[\s\p{Cc}\p{Cf}\p{Cs}]/u;
const BRACKET_OR_QUOTE = /[)\]}<>"`”‘«»‹›„]/u;
const APOSTROPHE = /['’]/u;
const WORD = /[\p{L}\p{N}_]/u;
const ASCII_WORD = /[a-z0-9]/i;
const HIRAGANA = /\p{Script=Hiragana}/u;
/** These may stand inside an address, but not at its end. */
const CLOSING_PUNCTUATION = /[.,;:!?*|・·–‐׳״་]/u;
const OTHER_PUNCTUATION = /[^\P{P}\p{ASCII}]/u;
/** Emoji, arrows, and such marks as ★, ♪ and ✓, of which Unicode's versions count different ones as emoji. */
const PICTOGRAPH = /[\p{Extended_Pictographic}\p{Regional_Indicator}\u2190-\u21ff\u25a0-\u27bf]/u;
const KEYCAP = /^[\d#*]\ufe0f?\u20e3/u;
/** A link inside another's path or query, as in an archive's, follows no such mark. */
const NEXT_LINK = /^[,;|]https?:\/\//i;
const HOST = /^(?:\[[\da-f:.]+\])?[\p{L}\p{N}\p{M}_.:@%-]*/iu;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '“': '”' };

/** A host name has at most 253 characters, and the URL parser is quadratic in a longer one. */
const MAX_HOST = 300;
const ORIGIN = new RegExp(String.raw`^https?://[^/\\?#]{1,${MAX_HOST}}(?=[/?#]|$)`, 'i');

/** The scheme and host of a link, as written. */
export const originOf = (url: string): string => ORIGIN.exec(url)?.[0] ?? '';

/** The http and https links in a text, in order. A bare domain is no link: `CLAUDE.md` looks just like one. */
export function findLinks(text: string): Link[] {
  const links: Link[] = [];
  let scanned = 0;
  for (const { index: start, 0: scheme } of text.matchAll(SCHEME)) {
    if (start < scanned) continue;
    const url = linkAt(text, start, start + scheme.length);
    scanned = start + url.length;
    if (isAddress(url)) links.push({ start, end: scanned, url });
  }
  return links;
}

function linkAt(text: string, start: number, from: number): string {
  const [written = ''] = HOST.exec(text.slice(from, from + MAX_HOST + 1)) ?? [];
  const afterHost = from + written.length;
  const hasPath = /^(?:\/|[?#][^\s?!])/.test(text.slice(afterHost, afterHost + 2));
  const host = withoutHostSuffix(written, !hasPath);
  if (hasPath && host === written) return withoutPathSuffix(text.slice(start, endOfLink(text, from)));
  return text.slice(start, from) + host.replace(/[.:_-]+$/, '');
}

function endOfLink(text: string, from: number): number {
  const awaited: string[] = [];
  let end = from;
  let position = from;
  let previous = '';
  for (const char of text.slice(from)) {
    const ahead = text.slice(position, position + 9);
    if (KEYCAP.test(ahead) || NEXT_LINK.test(ahead)) break;
    // An encyclopedia has a page for each emoji.
    if (PICTOGRAPH.test(char) && !text.endsWith('/wiki/', position)) break;
    position += char.length;
    // A straight quote has no direction, so it opens only where a quoted value starts, as in `?q="a"`.
    const closer = char === '"' && previous === '=' ? char : CLOSERS[char];
    if (char === awaited.at(-1)) {
      awaited.pop();
      end = position;
    } else if (closer) awaited.push(closer);
    else if (endsLink(previous, char, text.charAt(position))) break;
    else if (!CLOSING_PUNCTUATION.test(char)) end = position;
    previous = char;
  }
  return end;
}

function endsLink(previous: string, char: string, next: string): boolean {
  if (ASCII_WORD.test(char)) return false;
  if (APOSTROPHE.test(char)) return !WORD.test(next) || HIRAGANA.test(next);
  if (HIRAGANA.test(char)) return ASCII_WORD.test(previous);
  if (CLOSING_PUNCTUATION.test(char)) return false;
  return [BLANK, CJK_PUNCTUATION, OTHER_PUNCTUATION, BRACKET_OR_QUOTE].some((mark) => mark.test(char));
}

function isAddress(url: string): boolean {
  if (!ORIGIN.test(url)) return false;
  try {
    return new URL(originOf(url)).hostname !== '';
  } catch {
    return false;
  }
}

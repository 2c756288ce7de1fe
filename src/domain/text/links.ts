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
const CLOSING_PUNCTUATION = /[.,;:!?*・]/u;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '“': '”' };

/** A host name has at most 253 characters, and the URL parser is quadratic in a longer one. */
const ORIGIN = /^https?:\/\/[^/\\?#]{1,300}(?=[/?#]|$)/i;

/** The scheme and host of a link, as written. */
export const originOf = (url: string): string => ORIGIN.exec(url)?.[0] ?? '';

/** The http and https links in a text, in order. A bare domain is no link: `CLAUDE.md` looks just like one. */
export function findLinks(text: string): Link[] {
  const links: Link[] = [];
  let scanned = 0;
  for (const { index: start, 0: scheme } of text.matchAll(SCHEME)) {
    if (start < scanned) continue;
    scanned = endOfLink(text, start + scheme.length);
    const url = text.slice(start, scanned);
    if (isAddress(url)) links.push({ start, end: scanned, url });
  }
  return links;
}

function endOfLink(text: string, from: number): number {
  const awaited: string[] = [];
  let end = from;
  let position = from;
  let previous = '';
  for (const char of text.slice(from)) {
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
  return BLANK.test(char) || CJK_PUNCTUATION.test(char) || BRACKET_OR_QUOTE.test(char);
}

function isAddress(url: string): boolean {
  if (!ORIGIN.test(url)) return false;
  try {
    return new URL(originOf(url)).hostname !== '';
  } catch {
    return false;
  }
}

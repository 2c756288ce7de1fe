import { countGraphemes } from 'unicode-segmenter/grapheme';
import { findLinks, originOf } from '../../domain/text/links.ts';
import { findTagsAndMentions, type TagOrMention } from '../../domain/text/tags-and-mentions.ts';

export const MAX_POST_GRAPHEMES = 300;
export const MAX_POST_BYTES = 3000;

export type Feature = { kind: 'link'; url: string } | TagOrMention;

/** Offsets count UTF-8 bytes of the text as sent, and the end is exclusive. */
export type Span = Feature & { byteStart: number; byteEnd: number };

export interface RichText {
  text: string;
  /** In order, and never overlapping. */
  spans: Span[];
}

/** A stretch of a post: the text that is shown and, for a link, where it leads. */
interface Piece {
  text: string;
  url?: string;
}

/** A post as it is sent. Text that fits is never altered; otherwise its links are shown shorter. */
export function richText(text: string): RichText {
  const pieces = fitted(split(text));
  const spans: Span[] = [];
  let offset = 0;
  for (const piece of pieces) {
    let measured = 0;
    const offsetOf = (index: number): number => {
      offset += Buffer.byteLength(piece.text.slice(measured, index));
      measured = index;
      return offset;
    };
    for (const { start, end, feature } of featuresOf(piece)) {
      spans.push({ ...feature, byteStart: offsetOf(start), byteEnd: offsetOf(end) });
    }
    offsetOf(piece.text.length);
  }
  return { text: join(pieces), spans };
}

/** The length of a post as it is sent. One that cannot fit is measured with its links at their shortest. */
export function postLength(text: string): { graphemes: number; bytes: number } {
  const sent = join(fitted(split(text)));
  return { graphemes: countGraphemes(sent), bytes: Buffer.byteLength(sent) };
}

/** Whether `postLength` is within both limits, at a fraction of its cost. An empty text fits. */
export const fitsInPost = (text: string): boolean => fits(text) || fits(join(shortened(split(text), 0)));

function fits(text: string): boolean {
  // A UTF-16 unit is at most one grapheme and three bytes.
  if (text.length <= MAX_POST_GRAPHEMES) return true;
  return Buffer.byteLength(text) <= MAX_POST_BYTES && countGraphemes(text) <= MAX_POST_GRAPHEMES;
}

function split(text: string): Piece[] {
  const pieces: Piece[] = [];
  let position = 0;
  for (const { start, end, url } of findLinks(text)) {
    pieces.push({ text: text.slice(position, start) }, { text: url, url });
    position = end;
  }
  return [...pieces, { text: text.slice(position) }];
}

const join = (pieces: Piece[]): string => pieces.map((piece) => piece.text).join('');

const countLinks = (pieces: Piece[]): number => pieces.filter((piece) => piece.url).length;

function featuresOf({ text, url }: Piece): { start: number; end: number; feature: Feature }[] {
  return url ? [{ start: 0, end: text.length, feature: { kind: 'link', url } }] : findTagsAndMentions(text);
}

/** Finds, by bisection, the most room that the links can have in a post that fits. */
function fitted(pieces: Piece[]): Piece[] {
  if (fits(join(pieces))) return pieces;
  const shortest = shortened(pieces, 0);
  if (!fits(join(shortest))) return shortest;
  let room = 0;
  let tooMuch = countLinks(pieces) * (MAX_POST_BYTES + 1);
  while (tooMuch - room > 1) {
    const middle = Math.floor((room + tooMuch) / 2);
    if (fits(join(shortened(pieces, middle)))) room = middle;
    else tooMuch = middle;
  }
  return shortened(pieces, room);
}

/** Shares `room` characters evenly among the links, so the longest are the first to be cut. */
function shortened(pieces: Piece[], room: number): Piece[] {
  const links = countLinks(pieces);
  let turn = 0;
  return pieces.map(({ text, url }) =>
    url ? { text: shortLink(url, Math.floor((room + turn++) / links)), url } : { text },
  );
}

/** The scheme goes first, then the end of the path. The host stays, so a reader sees where a link leads. */
function shortLink(url: string, room: number): string {
  const chars = [...url];
  if (chars.length <= room) return url;
  const scheme = url.indexOf('//') + 2;
  const kept = Math.max(scheme + room - 1, [...originOf(url)].length + 1);
  return chars.length <= kept + 1 ? url.slice(scheme) : `${chars.slice(scheme, kept).join('')}…`;
}

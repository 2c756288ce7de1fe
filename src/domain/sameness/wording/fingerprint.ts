import { canonicalSource } from '../../text/canonical-url.ts';
import { type Body, bodyOf } from './body.ts';
import { decode, encode, hashOf } from './hash.ts';
import { OUTLINE_WIDTH, outlineOf } from './outline.ts';
import { splitAtLabel } from './series-label.ts';
import { signsOf } from './signs.ts';
import { isStrong, KINDS, type Kind, type Term, termsOf, wordsOf } from './terms.ts';
import { trim } from './trimmings.ts';
import { TEASER } from './vocabulary.ts';

/** Fingerprints are stored. Whenever a text would get another, raise this and `TRAITS_VERSION`. */
const VERSION = '4';

/** Fewer strong terms are a turn of phrase, such as "New blog post". */
const FEWEST_TERMS = 4;
const MOST_TERMS = 64;
const MOST_LINKS = 4;
/** The strong terms that make a body: under a heading, and with none. */
const FEWEST_IN_BODY = { headed: 10, bare: 300 };

/** What a piece says and shows. */
export interface Wording {
  text: string;
  /** An article's title and summary. */
  heading?: string;
  /** What identifies each picture, video or quoted post. */
  media?: string[];
}

/** A fingerprint, read back. Everything in it is a hash. */
export interface Sketch {
  /** The terms of a post, or of an article's heading, in order. A term's second use has a hash of its own. */
  terms: number[];
  kinds: Kind[];
  /** Its words in order, the small ones too. Only a post of an ordinary length has one. */
  outline: number[];
  /** It has too few terms to be reworded. */
  short: boolean;
  teaser: boolean;
  /** The number that it has in its series. */
  label?: number;
  /** Stands for the whole text, where that is short, or so long that `terms` is a sample. */
  checksum?: number;
  links: number[];
  media?: number;
  body?: Body;
}

/** A sketch, and its terms as they are written. */
export function sketchOf({ text, heading = '', media = [] }: Wording): Sketch & { written: string[] } {
  const trimmed = trim(text);
  const { message, leadIn, links } = trimmed;
  const bodyTerms = heading || message.length > FEWEST_IN_BODY.bare ? strong(termsOf(message)) : [];
  const hasBody = bodyTerms.length >= FEWEST_IN_BODY[heading ? 'headed' : 'bare'];
  const said = [heading && trim(heading).message, hasBody ? '' : message].filter(Boolean).join('\n');
  const { terms, words, label, short, teaser } = read(said);
  const all = hashed(hasBody ? terms : [...terms, ...signsOf(trimmed)]);
  const kept = all.length > MOST_TERMS ? all.toSorted((a, b) => a.hash - b.hash).slice(0, MOST_TERMS) : all;
  const whole = short ? wordsOf(said).join(' ') : kept !== all && sortedKeys(terms);
  return {
    terms: kept.map(({ hash }) => hash),
    kinds: kept.map(({ kind }) => kind),
    written: kept.map(({ written }) => written),
    outline: hasBody || whole ? [] : outlineOf(words),
    short,
    teaser: teaser || TEASER.test(leadIn),
    label: label === undefined ? undefined : hashOf(`label ${label}`),
    checksum: whole ? hashOf(`whole ${whole}`) : undefined,
    // An article's links are its references, not its subject.
    links: hasBody ? [] : [...new Set(links.slice(0, MOST_LINKS).map((url) => hashOf(canonicalSource(url))))],
    media: media.length > 0 ? hashOf(`media ${media.toSorted().join()}`) : undefined,
    body: hasBody ? bodyOf(bodyTerms) : undefined,
  };
}

export const strongTerms = ({ terms, kinds }: Sketch): number[] =>
  terms.filter((_, at) => isStrong(kinds[at] as Kind));

const strong = (terms: Term[]): Term[] => terms.filter(({ kind }) => isStrong(kind));

function read(message: string) {
  const { before, label, after } = splitAtLabel(message);
  const rest = label === undefined ? [] : termsOf(after);
  if (strong(rest).length >= FEWEST_TERMS) {
    const terms = [...termsOf(before), ...rest];
    return { terms, words: `${before} ${after}`, label, short: false, teaser: TEASER.test(after) };
  }
  const terms = termsOf(message);
  const short = strong(terms).length < FEWEST_TERMS;
  return { terms, words: message, short, teaser: TEASER.test(message) };
}

function hashed(terms: Term[]): (Term & { hash: number })[] {
  const uses = new Map<string, number>();
  return terms.map(({ key, kind, written }) => {
    const use = uses.get(key) ?? 0;
    uses.set(key, use + 1);
    return { key, kind, written, hash: hashOf(use ? `${key} ${use}` : key) };
  });
}

/** Words may change places, but numbers may not. */
function sortedKeys(terms: Term[]): string {
  const keys = (some: Term[]) => some.map(({ key }) => key);
  return [keys(terms).sort(), keys(terms.filter(({ kind }) => kind === 'number'))].join();
}

/** A sketch in ASCII: about 130 characters for a post, and never over 600. */
export function fingerprintOf(wording: Wording): string {
  const { terms, kinds, outline, short, teaser, label, checksum, links, media, body } = sketchOf(wording);
  const sections = [
    terms.map((hash, at) => hash * 8 + KINDS.indexOf(kinds[at] as Kind)),
    links,
    ...[label, checksum, media].map((hash) => (hash === undefined ? [] : [hash])),
    body ? [body.checksum, body.figures, ...body.phrases] : [],
  ];
  const flags = (short ? 's' : '') + (teaser ? 't' : '');
  return [VERSION, flags, ...sections.map((each) => encode(each)), encode(outline, OUTLINE_WIDTH)].join('.');
}

export function readFingerprint(fingerprint: string): Sketch {
  const parts = fingerprint.split('.');
  const [, flags = '', terms, links, label, checksum, media, body, outline] =
    parts[0] === VERSION ? parts : [];
  const packed = decode(terms);
  const [bodyChecksum, figures = 0, ...phrases] = decode(body);
  return {
    terms: packed.map((value) => value >> 3),
    kinds: packed.map((value) => KINDS[value & 7] as Kind),
    outline: decode(outline, OUTLINE_WIDTH),
    short: flags.includes('s'),
    teaser: flags.includes('t'),
    label: decode(label)[0],
    checksum: decode(checksum)[0],
    links: decode(links),
    media: decode(media)[0],
    body: bodyChecksum === undefined ? undefined : { checksum: bodyChecksum, figures, phrases },
  };
}

import { decode, encode, HASH_LENGTH, hashOf } from './hash.ts';
import { seriesLabelOf } from './series-label.ts';
import type { Role, Sketch } from './sketch.ts';
import { KINDS, type Term, termsOf } from './terms.ts';
import { withoutTrimmings } from './trimmings.ts';

/** Fingerprints are stored, so change this whenever a text would get other terms. Older ones then match nothing. */
const VERSION = '1';

const MAX_TERMS = 62;
const MAX_NUMBERS = 8;
/** More terms than a post has. */
const LONG_TEXT = 300;

/** At most 258 ASCII characters: the version, a series label, and the hashes of words, names and numbers. */
export function fingerprintOf(text: string): string {
  const message = withoutTrimmings(text);
  const sections = { word: '', name: '', number: '' };
  for (const [hash, { kind }] of sample(termsOf(message))) sections[kind] += encode(hash);
  return [VERSION, seriesLabelOf(message), ...KINDS.map((kind) => sections[kind])].join('.');
}

export function readFingerprint(fingerprint: string): Sketch {
  const parts = fingerprint.split('.');
  const [, label = '', words = '', names = '', numbers = ''] = parts[0] === VERSION ? parts : [];
  const terms = new Map<number, Role>();
  const read = (section: string, role: Role): number => {
    for (let at = 0; at < section.length; at += HASH_LENGTH) terms.set(decode(section, at), role);
    return section.length / HASH_LENGTH;
  };
  const counts = { words: read(words, 'word'), names: read(names, 'name'), numbers: read(numbers, 'number') };
  // Below zero, a label is clear of every hash.
  if (label) terms.set(-1 - Number(label), 'label');
  const size = counts.words + counts.names + counts.numbers;
  return { terms, size, names: counts.names, numbers: counts.numbers, labelled: label !== '' };
}

/** The distinct terms by hash. Of too many, those with the lowest hashes are kept: like texts keep like terms. */
export function sample(terms: Term[]): Map<number, Term> {
  const distinct = new Map<number, Term>();
  for (const [at, term] of terms.entries()) {
    const hash = hashOf(term.key);
    if (!distinct.has(hash)) distinct.set(hash, term);
    // Long texts on one subject have one vocabulary, so there a word's repeats count as phrases.
    else if (at >= LONG_TEXT) {
      const { key, written } = terms[at - 1] ?? term;
      const phrase = `${key} ${term.key}`;
      distinct.set(hashOf(phrase), { key: phrase, kind: 'word', written: `${written} ${term.written}` });
    }
  }
  if (distinct.size <= MAX_TERMS) return distinct;

  // The first numbers are always kept, since they tell the parts of a series apart.
  const kept = new Map([...distinct].filter(([, { kind }]) => kind === 'number').slice(0, MAX_NUMBERS));
  for (const hash of Int32Array.from(distinct.keys()).sort()) {
    if (kept.set(hash, distinct.get(hash) as Term).size === MAX_TERMS) break;
  }
  return kept;
}

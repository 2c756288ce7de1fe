import { stemOf } from './stem.ts';
import { SYNONYM_OF } from './synonyms.ts';
import { hiraganaTerms, KANJI_FILLERS, unspacedTerms } from './unspaced.ts';
import { NEGATIONS, NUMBER_WORDS, PIVOTS, STATES, STOP_WORDS, WEAK_WORDS } from './vocabulary.ts';

/**
 * A `name` says which thing is meant: "Bluesky". A `number` has a digit: "12", "1.2", "Q4". A `tag` is a hashtag that opens
 * the text. A `character` is a Chinese one, about half a word. The other kinds are listed in vocabulary.ts.
 */
export const KINDS = ['word', 'name', 'number', 'character', 'pivot', 'state', 'weak', 'tag'] as const;
export type Kind = (typeof KINDS)[number];

export interface Term {
  /** Equal for terms that mean the same. */
  key: string;
  kind: Kind;
  written: string;
}

/** Whether a term of this kind says something wherever it stands. */
export const isStrong = (kind: Kind): boolean => kind !== 'state' && kind !== 'weak' && kind !== 'tag';

export const isFigure = (kind: Kind): boolean => kind === 'number' || kind === 'pivot';

const KANA = 'ぁ-ゖァ-ヺー';
/** Scripts that put no spaces between words: Chinese characters, Thai, Lao, Burmese and Khmer. */
const UNSPACED = String.raw`\p{sc=Han}\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3`;
const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--[${KANA}${UNSPACED}\ufe00-\ufe0f\u20e3]]`;
const MINUS = String.raw`(?<![\p{L}\p{N}])[\-−](?=\d)`;
const JOINER = String.raw`['’]|(?<=\d)[.,:\-](?=\d)|(?<=\b[A-Z])\.(?=[A-Z]\b)`;
const WORD = String.raw`(?:${MINUS})?${LETTER}+(?:(?:${JOINER})${LETTER}+)*(?:\+\+|(?<=\b[A-Z])#)?`;
const TOKEN = new RegExp(
  String.raw`([ぁ-ゖ][ぁ-ゖー]*)|([ァ-ヺー]+)|([${UNSPACED}]+)|${WORD}|(\p{Sc})`,
  'gv',
);

/** "7pm" is "7 pm". */
const UNIT = /(?<=\d)(?:[ap]m|k[mg]|bn)\b/gi;

/** Every word of a text, in lower case. */
export const wordsOf = (text: string): string[] => text.toLowerCase().match(TOKEN) ?? [];

/** What a text says, term by term in its order, without the words that any text has. */
export function termsOf(text: string): Term[] {
  const terms: Term[] = [];
  let negation: Term | undefined;
  const prepared = text.replace(KANJI_FILLERS, ' ').replace(UNIT, ' $&');
  for (const match of prepared.matchAll(TOKEN)) {
    const [written, hiragana, katakana, unspaced, currency] = match;
    if (hiragana) for (const term of hiraganaTerms(hiragana, terms.at(-1)?.key)) terms.push(term);
    else if (unspaced) for (const term of unspacedTerms(unspaced)) terms.push(term);
    else if (katakana) terms.push({ key: katakana.replace(/ー$/, ''), kind: 'name', written });
    else if (currency) terms.push({ key: currency, kind: 'weak', written });
    else if (isFuture(match, terms.length)) terms.push({ key: 'will', kind: 'state', written });
    else {
      const term = knownTerm(written);
      if (!term) continue;
      terms.push(term);
      if (!isStrong(term.kind)) continue;
      if (negation) negation.key += ` ${term.key}`;
      negation = term.key === 'not' ? term : undefined;
    }
  }
  return terms;
}

/** "We'll close it", or as a headline has it, right after its subject: "Council to close it". */
function isFuture({ 0: written, index, input }: RegExpExecArray, place: number): boolean {
  if (!/^to$/i.test(written)) return /^(?:i|you|we|they|it|he|she)['’]ll$/i.test(written);
  const [, next] = /^ (\p{L}+)/u.exec(input.slice(index + 2, index + 20).toLowerCase()) ?? [];
  return place > 0 && place <= 3 && next !== undefined && !STOP_WORDS.has(next);
}

const WORDS_REMEMBERED = 50_000;
const known = new Map<string, Term | null>();

/** Remembered, since stemming is slow and an import has the same words again and again. */
function knownTerm(written: string): Term | null {
  let term = known.get(written);
  if (term === undefined) {
    if (known.size >= WORDS_REMEMBERED) known.clear();
    term = spacedTerm(written) ?? null;
    known.set(written, term);
  }
  // A negation's key is about to grow.
  return term?.key === 'not' ? { ...term } : term;
}

function spacedTerm(written: string): Term | undefined {
  const lower = written.toLowerCase();
  if (/\d/.test(lower)) {
    const whole = /^(\d+|\d{1,3}(?:,\d{3})+)(?:st|nd|rd|th)?$/.exec(lower)?.[1]?.replace(/,|^0+(?=\d)/g, '');
    return { key: whole ?? lower, kind: 'number', written };
  }
  // The country is spelled like the pronoun.
  const word = /^U\.?S$/.test(written) ? 'usa' : /['’.]/.test(lower) ? withoutMarks(lower) : lower;
  if (STOP_WORDS.has(word)) return undefined;
  if (NEGATIONS.has(word)) return { key: 'not', kind: 'pivot', written };
  const number = NUMBER_WORDS.get(word);
  if (number) return { key: number, kind: 'number', written };
  if (PIVOTS.has(word)) return { key: word, kind: 'pivot', written };
  if (STATES.has(word)) return { key: word === 'were' ? 'was' : word, kind: 'state', written };
  const stem = stemOf(word);
  const kind = WEAK_WORDS.has(word) ? 'weak' : lower === written ? 'word' : 'name';
  return { key: SYNONYM_OF.get(stem) ?? stem, kind, written };
}

const withoutMarks = (word: string): string =>
  /n['’]t$/.test(word)
    ? 'not'
    : word.replace(/^(?:[cdjlmnst]|qu)['’](?=..)|['’](?:s|d|m|ll|re|ve)$|['’.]/g, '');

import { remembered } from '../../remembered.ts';
import { GLUE, respelled, WORD_FOR } from './phrases.ts';
import { stemOf } from './stem.ts';
import { SYNONYM_OF } from './synonyms.ts';
import { hiraganaTerms, KANJI_FILLERS, unspacedTerms } from './unspaced.ts';
import {
  AUXILIARIES,
  NEGATIONS,
  NUMBER_WORDS,
  PIVOTS,
  REVERSALS,
  STATES,
  STOP_WORDS,
  WEAK_WORDS,
} from './vocabulary.ts';

/**
 * A `name` says which thing is meant: "Bluesky". A `number` has a digit: "12", "1.2", "Q4". A `character` is a
 * Chinese one, about half a word. signs.ts has the signs, and vocabulary.ts the other kinds.
 */
export const KINDS = ['word', 'name', 'number', 'character', 'pivot', 'state', 'weak', 'sign'] as const;
export type Kind = (typeof KINDS)[number];

export interface Term {
  /** Equal for terms that mean the same. */
  key: string;
  kind: Kind;
  written: string;
}

/** Whether a term of this kind says something wherever it stands. */
export const isStrong = (kind: Kind): boolean => kind !== 'state' && kind !== 'weak' && kind !== 'sign';

export const isFigure = (kind: Kind): boolean => kind === 'number' || kind === 'pivot';

const KANA = 'ぁ-ゖァ-ヺー';
/** Scripts that put no spaces between words: Chinese characters, Thai, Lao, Burmese and Khmer. */
const UNSPACED = String.raw`\p{sc=Han}\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3`;
const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--[${KANA}${UNSPACED}\ufe00-\ufe0f\u20e3]]`;
const MINUS = String.raw`(?<![\p{L}\p{N}])[\-−](?=\d)`;
const JOINER = String.raw`['’${GLUE}]|(?<=\d)[.,:\-](?=\d)|(?<=\b[A-Z])\.(?=[A-Z]\b)`;
const WORD = String.raw`(?:${MINUS})?${LETTER}+(?:(?:${JOINER})${LETTER}+)*(?:\+\+|(?<=\b[A-Z])#)?`;
const TOKEN = new RegExp(
  String.raw`([ぁ-ゖ][ぁ-ゖー]*)|([ァ-ヺー]+)|([${UNSPACED}]+)|${WORD}|(\p{Sc})`,
  'gv',
);

const QUESTION = /^\W*(?:is|are|was|were|has|have|do|does|did|can|will|should) [^.!?:]{1,200}\?\W*$/i;

/** Every word of a text, in lower case. */
export const wordsOf = (text: string): string[] => text.toLowerCase().match(TOKEN) ?? [];

/** Each spaced word with its ending. Synonyms have one form, and so have "we're" and "we are". */
export function formsOf(text: string): string[] {
  return [...respelled(text).matchAll(TOKEN)].flatMap(([written, hiragana, katakana, unspaced]) => {
    if (hiragana || katakana || unspaced) return [];
    const word = plainWord(written);
    if (AUXILIARIES.has(word)) return [];
    const { key, kind } = knownTerm(written) ?? {};
    if (key && (key === 'not' || kind === 'number')) return key;
    return key && SYNONYM_OF.has(key) ? key + (/(?:ing|ed|er|s)$/.exec(word)?.[0] ?? '') : word;
  });
}

/** What a text says, term by term in its order, without the words that any text has. */
export function termsOf(text: string): Term[] {
  const terms: Term[] = [];
  let negation: Term | undefined;
  const prepared = respelled(text).replace(KANJI_FILLERS, ' ');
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
  if (QUESTION.test(text)) terms.push({ key: '?', kind: 'state', written: '?' });
  return terms;
}

/** "We'll close it", or as a headline has it, right after its subject: "Council to close it". */
function isFuture({ 0: written, index, input }: RegExpExecArray, place: number): boolean {
  if (!/^to$/i.test(written)) return /^(?:i|you|we|they|it|he|she)['’]ll$/i.test(written);
  const [, next] = /^ (\p{L}+)/u.exec(input.slice(index + 2, index + 20).toLowerCase()) ?? [];
  return place > 0 && place <= 3 && next !== undefined && !STOP_WORDS.has(next);
}

const WORDS_REMEMBERED = 50_000;
const known = remembered<string, Term | null>(WORDS_REMEMBERED);

/** Remembered, since stemming is slow and an import has the same words again and again. */
function knownTerm(written: string): Term | null {
  const term = known(written, () => spacedTerm(written) ?? null);
  // A negation's key is about to grow.
  return term?.key === 'not' ? { ...term } : term;
}

function spacedTerm(written: string): Term | undefined {
  const lower = written.toLowerCase();
  if (/\d/.test(lower)) {
    const whole = /^(\d+|\d{1,3}(?:,\d{3})+)(?:st|nd|rd|th)?$/.exec(lower)?.[1]?.replace(/,|^0+(?=\d)/g, '');
    return { key: whole ?? lower.replace(':', '.'), kind: 'number', written };
  }
  const word = plainWord(written);
  if (STOP_WORDS.has(word)) return undefined;
  if (NEGATIONS.has(word)) return { key: 'not', kind: 'pivot', written };
  const number = NUMBER_WORDS.get(word);
  if (number) return { key: number, kind: 'number', written };
  if (PIVOTS.has(word)) return { key: word, kind: 'pivot', written };
  if (STATES.has(word)) return { key: word === 'were' ? 'was' : word, kind: 'state', written };
  const stem = stemOf(word);
  if (REVERSALS.has(stem)) return { key: stem, kind: 'pivot', written };
  const kind = WEAK_WORDS.has(word) ? 'weak' : lower === written ? 'word' : 'name';
  return { key: SYNONYM_OF.get(stem) ?? stem, kind, written };
}

function plainWord(written: string): string {
  const lower = written.toLowerCase();
  // The country is spelled like the pronoun.
  if (/^U\.?S$/.test(written)) return 'usa';
  return WORD_FOR.get(lower) ?? (/['’.]/.test(lower) ? withoutMarks(lower) : lower);
}

const withoutMarks = (word: string): string =>
  /n['’]t$/.test(word)
    ? 'not'
    : word.replace(/^(?:[cdjlmnst]|qu)['’](?=..)|['’](?:s|d|m|ll|re|ve)$|['’.]/g, '');

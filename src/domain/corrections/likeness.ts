import { distance } from 'fastest-levenshtein';

// How alike two forms of a row are. This asks whether one was typed over the other, where `sameness` asks whether two
// posts say the same: a correction may well say the opposite.

/** Scripts that are written without spaces give a word for each character. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\p{N}+|[\p{L}\p{M}]+|\p{Extended_Pictographic}/gu;
const NUMBER = /\p{N}|^[ivx]+$/u;
/** The start of a long text is enough to tell it by. */
export const CHARACTERS_READ = 2000;
const MOST_TYPOS = 3;

export interface Wording {
  words: string[];
  /** Its words, and each pair of neighbours. */
  terms: Set<string>;
}

/** Each picture counts as one numbered word, so that another picture is never taken for a typo. */
export function wordingOf(text: string, pictures: string[]): Wording {
  const plain = text.slice(0, CHARACTERS_READ).normalize('NFKC').toLowerCase();
  const words = [...(plain.match(WORD) ?? []), ...pictures.map((name, index) => `${index}:${name}`)];
  const terms = new Set(words);
  for (let index = 1; index < words.length; index++) terms.add(`${words[index - 1]} ${words[index]}`);
  return { words, terms };
}

/** The share of two wordings that is common to both, from 0 to 1. A pair of words counts for less than a word. */
export function overlap(a: Wording, b: Wording, weightOf: (term: string) => number = () => 1): number {
  let common = 0;
  let all = 0;
  for (const [own, other] of [
    [a, b],
    [b, a],
  ] as const) {
    for (const term of own.terms) {
      const weight = weightOf(term) * (term.includes(' ') ? 0.3 : 1);
      all += weight;
      if (other.terms.has(term)) common += weight;
    }
  }
  return all === 0 ? 0 : common / all;
}

const numbersIn = ({ words }: Wording) => words.filter((word) => NUMBER.test(word)).join(' ');

export const haveSameNumbers = (a: Wording, b: Wording): boolean => numbersIn(a) === numbersIn(b);

/** Whether they differ only in capitals, spaces and punctuation, or by one slip in each of a few words. */
export function differByTypos(a: Wording, b: Wording): boolean {
  if (!haveSameNumbers(a, b) || a.words.length === 0) return false;
  if (a.words.join('') === b.words.join('')) return true;
  if (a.words.length !== b.words.length) return false;
  const changed = a.words.flatMap((word, index) =>
    word === b.words[index] ? [] : [[word, b.words[index] ?? ''] as const],
  );
  return changed.length <= MOST_TYPOS && changed.every(([old, word]) => isSlip(old, word));
}

const letters = (word: string) => [...word].sort().join('');

/** One letter wrong, or two swapped. In a very short word, that makes another word. */
function isSlip(a: string, b: string): boolean {
  const edits = distance(a, b);
  return Math.max(a.length, b.length) >= 3 && (edits === 1 || (edits === 2 && letters(a) === letters(b)));
}

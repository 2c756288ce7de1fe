import { NUMBER_WORDS, STOP_WORDS, SYNONYM_OF } from './english.ts';
import { stemOf } from './stem.ts';

/** A `name` says which thing is meant: "Bluesky", "S3", "1.2". A `number` is a whole number. */
export const KINDS = ['word', 'name', 'number'] as const;
export type Kind = (typeof KINDS)[number];

export interface Term {
  /** Equal for terms that mean the same. */
  key: string;
  kind: Kind;
  written: string;
}

const KANA = 'ぁ-ゖァ-ヺー';
/** Scripts that put no spaces between words: Chinese characters, Thai, Lao, Burmese and Khmer. */
const UNSPACED = String.raw`\p{sc=Han}\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3`;
const LETTER = String.raw`[[\p{L}\p{N}\p{M}]--[${KANA}${UNSPACED}\ufe00-\ufe0f\u20e3]]`;
const TOKEN = new RegExp(
  String.raw`([ぁ-ゖ][ぁ-ゖー]*)|([ァ-ヺー]+)|([${UNSPACED}]+)|${LETTER}+(?:(?:['’]|(?<=\d)[.,:\-](?=\d)|(?<=\b[A-Z])\.(?=[A-Z]\b))${LETTER}+)*(?:\+\+|(?<=\b[A-Z])#)?`,
  'gv',
);

/** Particles and endings. What is left of a run of hiragana without them is a word, such as りんご. */
const JAPANESE_GRAMMAR =
  /^[はがをにのでともへや]|を|について|という|ください|ましょう|ました|ません|でした|ます|です|ている|てい|され|する|した|して|しま|ある|あり|なる|なり|こと|ため|から|まで|より|よう|[こそ][のれ]|[はがにのでともへねよし]$/g;

/** What a text says, term by term in its order, without the words that any text has. */
export function termsOf(text: string): Term[] {
  const terms: Term[] = [];
  for (const [written, hiragana, katakana, unspaced] of text.matchAll(TOKEN)) {
    if (hiragana) {
      for (const word of hiragana.split(JAPANESE_GRAMMAR)) if (word.length > 2) addPairs(terms, word);
    } else if (katakana) terms.push({ key: katakana.replace(/ー$/, ''), kind: 'name', written });
    else if (unspaced) addPairs(terms, unspaced);
    else {
      const term = spacedTerm(written);
      if (term) terms.push(term);
    }
  }
  return terms;
}

/** Neighbouring characters stand in for words, since a dictionary would differ from one Node to the next. */
function addPairs(terms: Term[], run: string): void {
  const characters = [...run];
  for (let at = 0; at < Math.max(1, characters.length - 1); at++) {
    const pair = `${characters[at]}${characters[at + 1] ?? ''}`;
    terms.push({ key: pair, kind: 'word', written: pair });
  }
}

function spacedTerm(written: string): Term | undefined {
  const lower = written.toLowerCase();
  if (/\d/.test(lower)) {
    const whole = /^([\d,]+)(?:st|nd|rd|th)?$/.exec(lower)?.[1]?.replace(/,|^0+(?=\d)/g, '');
    return { key: whole ?? lower, kind: whole ? 'number' : 'name', written };
  }
  const word = /['’.]/.test(lower) ? withoutMarks(lower) : lower;
  // The country is spelled like the pronoun.
  if (STOP_WORDS.has(word) && written !== 'US' && written !== 'U.S') return undefined;
  const number = NUMBER_WORDS.get(word);
  if (number) return { key: number, kind: 'number', written };
  const stem = stemOf(word);
  const synonym = SYNONYM_OF.get(stem);
  return { key: synonym ?? stem, kind: synonym || lower === written ? 'word' : 'name', written };
}

const withoutMarks = (word: string): string =>
  /n['’]t$/.test(word) ? 'not' : word.replace(/['’](?:s|d|m|ll|re|ve)$|['’.]/g, '');

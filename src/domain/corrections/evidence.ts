import { differByTypos, haveSameNumbers, overlap, type Wording } from './likeness.ts';

/** A row that is new to a file, or an item that no row of it matches. */
export interface Form {
  /** Its text and the names of its pictures, exactly. */
  says: string;
  wording: Wording;
  /** Each way of naming the time that it is meant for. It has none in the open lane. */
  times: string[];
  /** Names the unchanged rows on either side of it, if there are any. */
  gap?: string;
  file?: string;
  hasId: boolean;
  /** How it asks to be let past the gates, if it does: as a repeat, or as a follow-up. */
  excuse?: string;
}

export interface OldForm extends Form {
  /** How sure it is that the item came from the files that are being read. */
  from: 'these' | 'probably' | 'perhaps';
  isSent: boolean;
}

export interface Evidence {
  score: number;
  /** Unless it is set, the row may only be a look-alike. */
  isClear: boolean;
}

/** What speaks for `row` being a correction of `old`. `weightOf` plays down the words that many rows share. */
export function evidenceFor(
  old: OldForm,
  row: Form,
  weightOf: (term: string) => number,
): Evidence | undefined {
  const signs = signsOf(old, row, weightOf);
  const { isEqual, isTypo, ownWords, sameTime, inPlace } = signs;
  const verdict = old.isSent ? onSent(old, row, signs) : onUnsent(old, row, signs);
  if (!verdict) return undefined;
  const words = isEqual ? 1.2 : isTypo ? 1 : 0.85 * ownWords;
  return { score: words + (sameTime ? 0.5 : 0) + (inPlace ? 0.15 : 0), isClear: verdict === 'clear' };
}

function signsOf(old: Form, row: Form, weightOf: (term: string) => number) {
  const sameTime = old.times.some((time) => row.times.includes(time));
  const otherTime = !sameTime && old.times.length + row.times.length > 0;
  const sameNumbers = haveSameNumbers(old.wording, row.wording);
  return {
    isEqual: old.says === row.says,
    isTypo: differByTypos(old.wording, row.wording),
    allWords: overlap(old.wording, row.wording),
    ownWords: overlap(old.wording, row.wording, weightOf),
    sameNumbers,
    sameTime,
    otherTime,
    /** Another number at another time is how a series goes on. */
    mayBeNext: otherTime && !sameNumbers,
    inPlace: old.gap !== undefined && old.gap === row.gap,
  };
}

type Signs = ReturnType<typeof signsOf>;
type Verdict = 'clear' | 'doubtful' | undefined;

const clearIf = (condition: boolean): Verdict => (condition ? 'clear' : undefined);

function onUnsent(old: OldForm, row: Form, signs: Signs): Verdict {
  const { isEqual, isTypo, allWords, ownWords, sameTime, otherTime, mayBeNext, inPlace } = signs;
  // An id says which item a row is, so only the very same words show that it is the id that has changed.
  if (row.hasId) return clearIf(old.from === 'these' && (isEqual || (isTypo && !old.hasId)));
  if (old.from === 'perhaps') {
    if (isTypo || isEqual) return clearIf(!otherTime || !row.excuse);
    return sameTime && ownWords >= 0.6 ? 'doubtful' : undefined;
  }
  if (isEqual || isTypo) return 'clear';
  if (sameTime && (allWords >= 0.5 || (old.from === 'these' && old.file === row.file))) return 'clear';
  if (ownWords >= (inPlace ? 0.45 : 0.65)) return mayBeNext ? 'doubtful' : 'clear';
  return ownWords >= 0.45 || (inPlace && allWords >= 0.5 && !mayBeNext) ? 'doubtful' : undefined;
}

/** A file that is written afresh each week loses all its sent rows, so these must be much more alike. */
function onSent(old: OldForm, row: Form, signs: Signs): Verdict {
  const { isEqual, isTypo, allWords, ownWords, sameNumbers, sameTime, otherTime, mayBeNext, inPlace } = signs;
  if (row.hasId || (row.excuse && row.excuse !== old.excuse)) return undefined;
  // The same words at another time are a repeat, which is for the gates to answer.
  if (isEqual) return clearIf(!otherTime);
  if (isTypo) return clearIf(!otherTime || !row.excuse);
  if (sameTime) return clearIf(allWords >= 0.65);
  if (inPlace) return clearIf(ownWords >= 0.6 && !mayBeNext);
  return clearIf(ownWords >= 0.8 && sameNumbers && !otherTime);
}

import {
  type Overlap,
  sharedNamesOfA,
  sharedNamesOfB,
  sharedNumbers,
  sharedTerms,
  sharesLabel,
} from './overlap.ts';
import type { Profile } from './sketch.ts';

export type Finding = 'reworded' | 'renumbered' | 'unlike' | 'too-short' | 'other-numbers' | 'other-names';

export const THRESHOLD = 0.75;
/** Fewer shared terms are a turn of phrase, such as "New blog post". */
export const MIN_SHARED = 4;
/** How many equal words make a repost of texts that differ in one number: a series label, or any other. */
const SUBSTANTIAL = { label: 5, other: 8 };

export const isRehash = (finding: Finding): boolean => finding === 'reworded' || finding === 'renumbered';

/** From 0 to 1. A term swapped for another weighs three times a term added, as it changes what is said. */
export function scoreOf(sizeA: number, sizeB: number, shared: number): number {
  return shared && (3 * shared) / (2 * Math.min(sizeA, sizeB) + Math.max(sizeA, sizeB));
}

/** No text that shares fewer terms with one of this size is a rehash of it, not even a part of it. */
export const fewestShared = (size: number): number =>
  Math.max(MIN_SHARED, Math.ceil((THRESHOLD * size) / (3 - 2 * THRESHOLD)));

/** The one rule, for the index and for `compare`. It is the same with `a` and `b` exchanged. */
export function judge(a: Profile, b: Profile, overlap: Overlap, threshold = THRESHOLD): Finding {
  const shared = sharedTerms(overlap);
  if (scoreOf(a.size, b.size, shared) < threshold) return 'unlike';
  if (shared < MIN_SHARED) return 'too-short';

  // A name or a number on one side only is a detail added. One on each side is another subject.
  if (a.names > sharedNamesOfA(overlap) && b.names > sharedNamesOfB(overlap)) return 'other-names';
  const numbers = sharedNumbers(overlap);
  const relabelled = a.labelled && b.labelled && !sharesLabel(overlap);
  if (!relabelled && (a.numbers === numbers || b.numbers === numbers)) return 'reworded';

  // A series shares a preamble of any length, so here one word of difference is enough.
  const words = shared - numbers;
  const sameWords = a.size - a.numbers === words && b.size - b.numbers === words;
  const oneNumber = Math.max(a.numbers, b.numbers) <= numbers + 1;
  const substantial = words >= (relabelled ? SUBSTANTIAL.label : SUBSTANTIAL.other);
  return sameWords && oneNumber && substantial ? 'renumbered' : 'other-numbers';
}

import { hashOf } from './hash.ts';
import { formsOf } from './terms.ts';

const MOST_WORDS = 64;
/** The most words that one change of wording spans: "is closing" and "has now closed". */
const LONGEST_CHANGE = 2;
/** The digits of each word's hash in a fingerprint. It is only ever compared with the word in its own place. */
export const OUTLINE_WIDTH = 2;

/** A short hash of each word in turn, with the small words and the endings that terms leave out. */
export function outlineOf(text: string): number[] {
  const forms = formsOf(text);
  return forms.length > MOST_WORDS ? [] : forms.map((form) => hashOf(form) % 64 ** OUTLINE_WIDTH);
}

/** Whether two texts are word for word the same, but for one place where each has a word or two of its own. */
export function differInOnePlace(earlier: number[], later: number[]): boolean {
  const most = Math.min(earlier.length, later.length);
  let [head, tail] = [0, 0];
  while (head < most && earlier[head] === later[head]) head++;
  while (head + tail < most && earlier.at(-1 - tail) === later.at(-1 - tail)) tail++;
  const shared = head + tail;
  return shared < most && Math.max(earlier.length, later.length) - shared <= LONGEST_CHANGE;
}

import { HASHES, hashOf } from './hash.ts';
import { isFigure, type Term } from './terms.ts';

/** A sample of an article's phrases, from which its overlap with another can be estimated. */
export interface Body {
  /** The lowest hashes, in order. Like texts keep like phrases. */
  phrases: number[];
  /** The sum of all the hashes. It is equal for bodies with the same words in the same order. */
  checksum: number;
  /** Stands for its numbers and dates, which are what changes when a form is filled in again. */
  figures: number;
}

const PHRASES_KEPT = 48;

/** Texts on one subject have one vocabulary, so a body is compared by its runs of three terms. */
export function bodyOf(terms: Term[]): Body {
  const hashes = new Set<number>();
  let checksum = 0;
  for (let at = 2; at < terms.length; at++) {
    const hash = hashOf(`${terms[at - 2]?.key} ${terms[at - 1]?.key} ${terms[at]?.key}`);
    hashes.add(hash);
    checksum = (checksum + hash) % HASHES;
  }
  const figures = terms.filter(({ kind }) => isFigure(kind)).map(({ key }) => key);
  const phrases = [...Int32Array.from(hashes).sort().subarray(0, PHRASES_KEPT)];
  return { phrases, checksum, figures: hashOf([...new Set(figures)].sort().join()) };
}

/** How much of each body is also in the other, from 0 to 1. */
export function bodyOverlap(earlier: Body, later: Body): { ofEarlier: number; ofLater: number } {
  // Above the end of a full sample nothing is known of that body.
  const limit = Math.min(...[earlier, later].map(({ phrases }) => phrases[PHRASES_KEPT - 1] ?? HASHES));
  const known = ({ phrases }: Body) => phrases.filter((hash) => hash <= limit);
  const [old, fresh] = [known(earlier), known(later)];
  const shared = fresh.filter((hash) => old.includes(hash)).length;
  return { ofEarlier: shared && shared / old.length, ofLater: shared && shared / fresh.length };
}

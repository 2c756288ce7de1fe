import type { Role, Sketch } from './sketch.ts';

/** What two sketches share, as counts of six bits each, so that the index updates them all in one addition. */
export type Overlap = number;

export const sharedTerms = (overlap: Overlap): number => overlap & 63;
export const sharedNumbers = (overlap: Overlap): number => (overlap >> 6) & 63;
/** A word may be a name in one text only, as at the start of a sentence, so each side has its own count. */
export const sharedNamesOfA = (overlap: Overlap): number => (overlap >> 12) & 63;
export const sharedNamesOfB = (overlap: Overlap): number => (overlap >> 18) & 63;
export const sharesLabel = (overlap: Overlap): boolean => overlap >> 24 > 0;

/** The overlap that one shared term makes. */
export function overlapOfTerm(inA: Role, inB: Role): Overlap {
  if (inA === 'label') return 1 << 24;
  const number = inA === 'number' && inB === 'number';
  return 1 | (number ? 1 << 6 : 0) | (inA === 'name' ? 1 << 12 : 0) | (inB === 'name' ? 1 << 18 : 0);
}

export function overlapOf(a: Sketch, b: Sketch): Overlap {
  let overlap = 0;
  for (const [hash, inA] of a.terms) {
    const inB = b.terms.get(hash);
    if (inB) overlap += overlapOfTerm(inA, inB);
  }
  return overlap;
}

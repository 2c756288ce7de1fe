import type { Kind } from './terms.ts';

/** The number of a text in its series, the 12 of "Tip 12: ...", is matched like a term but not counted as one. */
export type Role = Kind | 'label';

/** How many terms a text has. With the overlap, it is all that a verdict rests on. */
export interface Profile {
  size: number;
  names: number;
  numbers: number;
  labelled: boolean;
}

/** A fingerprint, read back. */
export interface Sketch extends Profile {
  /** By hash. */
  terms: Map<number, Role>;
}

/** Equal for equal profiles. */
export const profileKey = ({ size, names, numbers, labelled }: Profile): number =>
  size | (names << 8) | (numbers << 16) | (Number(labelled) << 24);

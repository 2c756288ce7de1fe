import { type Overlap, overlapOf, overlapOfTerm } from './overlap.ts';
import type { Role, Sketch } from './sketch.ts';

/** The places of the sketches that have a term in one role, oldest first. */
interface Posting {
  role: Role;
  places: number[];
}

/**
 * The overlap of many sketches with one query. Turning to the next query visits only the terms that differ
 * from the last, so the words of a template, which nearly every sketch and query have, cost nothing.
 */
export class Tally {
  /** By place. */
  readonly overlaps: Overlap[] = [];
  readonly #sketches: Sketch[] = [];
  readonly #postings = new Map<number, Posting[]>();
  #query: Sketch;

  constructor(query: Sketch) {
    this.#query = query;
  }

  get query(): Sketch {
    return this.#query;
  }

  sketchAt(place: number): Sketch {
    return this.#sketches[place] as Sketch;
  }

  /** `place` is the next free one, or that of the oldest sketch. */
  put(place: number, sketch: Sketch): void {
    this.#sketches[place]?.terms.forEach(this.#dropOldest);
    sketch.terms.forEach((role, hash) => {
      const postings = this.#postings.get(hash);
      const posting = postings?.find((posting) => posting.role === role);
      if (posting) posting.places.push(place);
      else if (postings) postings.push({ role, places: [place] });
      else this.#postings.set(hash, [{ role, places: [place] }]);
    });
    this.#sketches[place] = sketch;
    this.overlaps[place] = overlapOf(this.#query, sketch);
  }

  turnTo(query: Sketch): void {
    this.#countOwnTerms(this.#query, query, -1);
    this.#countOwnTerms(query, this.#query, 1);
    this.#query = query;
  }

  readonly #dropOldest = (role: Role, hash: number): void => {
    const postings = this.#postings.get(hash) ?? [];
    postings.find((posting) => posting.role === role)?.places.shift();
    if (postings.every(({ places }) => places.length === 0)) this.#postings.delete(hash);
  };

  /** Adds or subtracts the terms that `query` has and `other` has not. */
  #countOwnTerms(query: Sketch, other: Sketch, sign: 1 | -1): void {
    const { overlaps } = this;
    for (const [hash, inQuery] of query.terms) {
      if (other.terms.get(hash) === inQuery) continue;
      for (const { role, places } of this.#postings.get(hash) ?? []) {
        const change = sign * overlapOfTerm(inQuery, role);
        for (let at = 0; at < places.length; at++) (overlaps[places[at] as number] as number) += change;
      }
    }
  }
}

import { remembered } from '../../remembered.ts';
import { readFingerprint, type Sketch, strongTerms } from './fingerprint.ts';
import { Lists } from './lists.ts';
import { examine, hashesNeeded, isRepeat } from './repeats.ts';
import { LEAST_SHARED, resemblance } from './resemblance.ts';

/** A term or a link is the channel's frame, and counts for little, once this many entries or this share have it. */
const FRAME = { entries: 4, share: 0.01 };
/** A search by likeness follows each hash to so many entries, and then examines so many of the closest. */
const REACH = { perHash: 40, closest: 8 };

const NONE: readonly number[] = [];

type Test = (entry: number) => boolean;

/** Finds what a piece repeats or resembles among the newest `capacity` entries. */
export class RehashIndex<T> {
  readonly #capacity: number;
  /** Entry number n is at place n % capacity. */
  #fingerprints: string[] = [];
  #values: T[] = [];
  /** Room for `#closest` to add up in. */
  #shared?: Float64Array;
  /** The numbers of the entries that have each hash, oldest first. Searches stop short of dropped ones. */
  #postings = new Lists<number, number>();
  #added = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** An index that goes on from this one, which must then take no more entries. */
  fork(): RehashIndex<T> {
    const fork = new RehashIndex<T>(this.#capacity);
    fork.#fingerprints = [...this.#fingerprints];
    fork.#values = [...this.#values];
    fork.#postings = new Lists(this.#postings);
    fork.#added = this.#added;
    return fork;
  }

  add(fingerprint: string, value: T): void {
    const entry = this.#added++;
    this.#fingerprints[entry % this.#capacity] = fingerprint;
    this.#values[entry % this.#capacity] = value;
    const { terms, links, label, checksum, media, body } = read(fingerprint);
    for (const hashes of [terms, links, [label, checksum, media], body?.phrases ?? NONE]) {
      for (const hash of hashes) if (hash !== undefined) this.#postings.push(hash, entry);
    }
  }

  /** The newest entry that the piece is the same as, of those that `counts`. */
  repeated(fingerprint: string, counts: (value: T) => boolean): T | undefined {
    const later = read(fingerprint);
    const isCounted = (entry: number) => counts(this.#valueOf(entry));
    const repeats = (entry: number) => isRepeat(examine(this.#sketchOf(entry), later));
    const found = later.body
      ? Math.max(
          -1,
          ...this.#closest(later.body.phrases, () => 1, 1)
            .filter(isCounted)
            .filter(repeats),
        )
      : this.#newestWithAll(hashesNeeded(later), isCounted, repeats);
    return found < 0 ? undefined : this.#valueOf(found);
  }

  /** The entry that is most like the piece, or else the newest that has its link, of those that `counts`. */
  resembled(
    fingerprint: string,
    counts: (value: T) => boolean,
  ): { value: T; by: 'words' | 'link' } | undefined {
    const later = read(fingerprint);
    const frame = Math.max(FRAME.entries, FRAME.share * this.#added);
    const weightOf = (hash: number) => Math.min(1, (frame / this.#having(hash).length) ** 2);
    const hashes = [...strongTerms(later), ...(later.body?.phrases ?? NONE)];
    for (const entry of this.#closest(hashes, weightOf, LEAST_SHARED)) {
      const value = this.#valueOf(entry);
      if (!counts(value)) continue;
      const sketch = this.#sketchOf(entry);
      // Another picture makes another post, whatever the caption.
      const shownApart =
        sketch.media !== undefined && later.media !== undefined && sketch.media !== later.media;
      if (!shownApart && resemblance(sketch, later, weightOf).alike) return { value, by: 'words' };
    }
    const links = later.links.filter((link) => weightOf(link) === 1);
    // Terms are filed with the links, and among so many one may have a link's hash.
    const hasLink = (each: number) => this.#sketchOf(each).links.some((link) => links.includes(link));
    const entry = links
      .flatMap(this.#having)
      .findLast((each) => each >= this.#oldest && counts(this.#valueOf(each)) && hasLink(each));
    return entry === undefined ? undefined : { value: this.#valueOf(entry), by: 'link' };
  }

  get #oldest(): number {
    return Math.max(0, this.#added - this.#capacity);
  }

  #valueOf = (entry: number) => this.#values[entry % this.#capacity] as T;

  #sketchOf = (entry: number): Sketch =>
    readFingerprint(this.#fingerprints[entry % this.#capacity] as string);

  #having = (hash: number): readonly number[] => this.#postings.get(hash) ?? NONE;

  /** Walks the rarest hash's entries, so that a template, whose words every entry has, costs nothing. Else -1. */
  #newestWithAll(hashes: number[], isCounted: Test, passes: Test): number {
    if (!hashes.every((hash) => this.#postings.get(hash))) return -1;
    const [rarest = NONE, next = rarest, ...others] = hashes
      .map(this.#having)
      .sort((a, b) => a.length - b.length);
    const oldest = this.#oldest;
    for (let index = rarest.length - 1; index >= 0; index--) {
      const entry = rarest[index] as number;
      if (entry < oldest) break;
      // Most entries fail the first test, and an evergreen's own earlier turns the second.
      if (!has(next, entry) || !isCounted(entry)) continue;
      if (others.every((posting) => has(posting, entry)) && passes(entry)) return entry;
    }
    return -1;
  }

  /** The entries that share the most weight with `hashes`, if that is at least `least`. The closest come first. */
  #closest(hashes: readonly number[], weightOf: (hash: number) => number, least: number): number[] {
    this.#shared ??= new Float64Array(this.#capacity);
    const shared = this.#shared;
    const close: number[] = [];
    const oldest = this.#oldest;
    shared.fill(0);
    for (const hash of hashes) {
      const posting = this.#having(hash);
      const weight = weightOf(hash);
      for (let at = posting.length - 1; at >= 0 && at >= posting.length - REACH.perHash; at--) {
        const place = (posting[at] as number) - oldest;
        if (place < 0) break;
        const before = shared[place] as number;
        shared[place] = before + weight;
        if (before < least && before + weight >= least) close.push(place);
      }
    }
    return close
      .sort((a, b) => (shared[b] as number) - (shared[a] as number) || b - a)
      .slice(0, REACH.closest)
      .map((place) => place + oldest);
  }
}

function has(sorted: readonly number[], entry: number): boolean {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) < entry) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === entry;
}

/** Enough for a channel's history and the front of its queue. */
const SKETCHES_REMEMBERED = 3000;
const sketches = remembered<string, Sketch>(SKETCHES_REMEMBERED);

/** Remembered, since a change indexes the same history as the last one did. */
const read = (fingerprint: string): Sketch => sketches(fingerprint, readFingerprint);

import { readFingerprint } from './fingerprint.ts';
import { type Overlap, sharedTerms } from './overlap.ts';
import { profileKey, type Sketch } from './sketch.ts';
import { Tally } from './tally.ts';
import { fewestShared, isRehash, judge, scoreOf } from './verdict.ts';

/** Finds the near-duplicates of a text among the newest `capacity` entries. */
export class RehashIndex<T> {
  readonly #capacity: number;
  /** Entry number n is at place n % capacity, here and in the tally. */
  readonly #values: T[] = [];
  readonly #profileIds: number[] = [];
  readonly #idsByProfile = new Map<number, number>();
  readonly #tally = new Tally(readFingerprint(''));
  /** For each profile, the overlap last found to be no match. Templated entries repeat both, and are judged once. */
  readonly #cleared: Overlap[] = [];
  #added = 0;
  #lastRead = { fingerprint: '', sketch: this.#tally.query };

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  add(fingerprint: string, value: T): void {
    if (this.#capacity < 1) return;
    const place = this.#added++ % this.#capacity;
    const sketch = this.#read(fingerprint);
    const key = profileKey(sketch);
    const id = this.#idsByProfile.get(key) ?? this.#cleared.push(0) - 1;
    this.#idsByProfile.set(key, id);
    this.#profileIds[place] = id;
    this.#values[place] = value;
    this.#tally.put(place, sketch);
  }

  /** Newest first, and found one at a time: taking only the first costs only the way to it. */
  *matches(fingerprint: string): Iterable<{ value: T; score: number }> {
    const query = this.#read(fingerprint);
    if (query.size < fewestShared(query.size)) return;
    let entry = this.#matchBefore(this.#added, query);
    for (; entry >= 0; entry = this.#matchBefore(entry, query)) {
      const place = entry % this.#capacity;
      const shared = sharedTerms(this.#tally.overlaps[place] as Overlap);
      const score = scoreOf(query.size, this.#tally.sketchAt(place).size, shared);
      yield { value: this.#values[place] as T, score };
    }
  }

  /** A text is mostly looked up and then added, so the last one is kept. */
  #read(fingerprint: string): Sketch {
    if (fingerprint !== this.#lastRead.fingerprint)
      this.#lastRead = { fingerprint, sketch: readFingerprint(fingerprint) };
    return this.#lastRead.sketch;
  }

  /** The number of the newest matching entry that is older than entry `end`, or -1. */
  #matchBefore(end: number, query: Sketch): number {
    // Asked before each match, since the caller may have looked up another text in between.
    if (query !== this.#tally.query) {
      this.#tally.turnTo(query);
      this.#cleared.fill(0);
    }
    const { overlaps } = this.#tally;
    const profileIds = this.#profileIds;
    const cleared = this.#cleared;
    const fewest = fewestShared(query.size);
    const oldest = this.#added - overlaps.length;
    for (let entry = end - 1, place = end % this.#capacity; entry >= oldest; entry--) {
      place = (place || overlaps.length) - 1;
      const overlap = overlaps[place] as Overlap;
      const id = profileIds[place] as number;
      if (overlap === cleared[id] || sharedTerms(overlap) < fewest) continue;
      if (isRehash(judge(query, this.#tally.sketchAt(place), overlap))) return entry;
      cleared[id] = overlap;
    }
    return -1;
  }
}

import { readFingerprint, type Sketch, strongTerms } from './fingerprint.ts';
import { examine, hashesNeeded, isRepeat } from './repeats.ts';
import { LEAST_SHARED, resemblance } from './resemblance.ts';

/** A term or a link is the channel's frame, and counts for little, once this many entries or this share have it. */
const FRAME = { entries: 4, share: 0.01 };
/** A search by likeness follows each hash to so many entries, and then examines so many of the closest. */
const REACH = { perHash: 40, closest: 8 };

const NONE: number[] = [];

const hashesOf = ({ terms, links, label, checksum, media, body }: Sketch): number[] =>
  [...terms, ...links, label, checksum, media, ...(body?.phrases ?? NONE)].filter(
    (hash) => hash !== undefined,
  );

/** Finds what a piece repeats or resembles among the newest `capacity` entries. */
export class RehashIndex<T> {
  readonly #capacity: number;
  /** Entry number n is at place n % capacity. */
  readonly #entries: { sketch: Sketch; value: T }[] = [];
  /** The numbers of the entries that have each hash, oldest first. */
  readonly #postings = new Map<number, number[]>();
  #added = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  add(fingerprint: string, value: T): void {
    const entry = this.#added++;
    const dropped = this.#entries[entry % this.#capacity];
    for (const hash of dropped ? hashesOf(dropped.sketch) : NONE) {
      const posting = this.#having(hash);
      if (posting.length > 1) posting.shift();
      else this.#postings.delete(hash);
    }
    const sketch = read(fingerprint);
    this.#entries[entry % this.#capacity] = { sketch, value };
    for (const hash of hashesOf(sketch)) {
      const posting = this.#postings.get(hash);
      if (posting) posting.push(entry);
      else this.#postings.set(hash, [entry]);
    }
  }

  /** The newest entry that the piece is the same as, of those that `counts`. */
  repeated(fingerprint: string, counts: (value: T) => boolean): T | undefined {
    const later = read(fingerprint);
    const repeats = (entry: number) =>
      counts(this.#at(entry).value) && isRepeat(examine(this.#at(entry).sketch, later));
    const found = later.body
      ? Math.max(-1, ...this.#closest(later.body.phrases, () => 1, 1).filter(repeats))
      : this.#newestWithAll(hashesNeeded(later), repeats);
    return found < 0 ? undefined : this.#at(found).value;
  }

  /** The entry that is most like the piece, or else the newest that has its link, of those that `counts`. */
  resembled(
    fingerprint: string,
    counts: (value: T) => boolean,
  ): { value: T; by: 'words' | 'link' } | undefined {
    const later = read(fingerprint);
    const frame = Math.max(FRAME.entries, FRAME.share * this.#entries.length);
    const weightOf = (hash: number) => Math.min(1, (frame / this.#having(hash).length) ** 2);
    const hashes = [...strongTerms(later), ...(later.body?.phrases ?? NONE)];
    for (const entry of this.#closest(hashes, weightOf, LEAST_SHARED)) {
      const { sketch, value } = this.#at(entry);
      // Another picture makes another post, whatever the caption.
      const shownApart =
        sketch.media !== undefined && later.media !== undefined && sketch.media !== later.media;
      if (!shownApart && counts(value) && resemblance(sketch, later, weightOf).alike)
        return { value, by: 'words' };
    }
    const linked = later.links.filter((link) => weightOf(link) === 1).flatMap((link) => this.#having(link));
    const value = linked.map((entry) => this.#at(entry).value).findLast(counts);
    return value === undefined ? undefined : { value, by: 'link' };
  }

  #at = (entry: number) => this.#entries[entry % this.#capacity] as { sketch: Sketch; value: T };

  #having = (hash: number): number[] => this.#postings.get(hash) ?? NONE;

  /** Walks the rarest hash's entries, so that a template, whose words every entry has, costs nothing. Else -1. */
  #newestWithAll(hashes: number[], passes: (entry: number) => boolean): number {
    if (!hashes.every((hash) => this.#postings.has(hash))) return -1;
    const [rarest = NONE, ...others] = hashes.map(this.#having).sort((a, b) => a.length - b.length);
    const cursors = others.map((posting) => posting.length - 1);
    candidates: for (let index = rarest.length - 1; index >= 0; index--) {
      const entry = rarest[index] as number;
      for (let other = 0; other < others.length; other++) {
        const posting = others[other] as number[];
        let at = cursors[other] as number;
        while (at > 0 && (posting[at] as number) > entry) at--;
        cursors[other] = at;
        if (posting[at] !== entry) continue candidates;
      }
      if (passes(entry)) return entry;
    }
    return -1;
  }

  /** The entries that share the most weight with `hashes`, if that is at least `least`. The closest come first. */
  #closest(hashes: number[], weightOf: (hash: number) => number, least: number): number[] {
    const weights = hashes.map((hash) => (this.#postings.has(hash) ? weightOf(hash) : 0));
    if (weights.reduce((sum, weight) => sum + weight, 0) < least) return NONE;
    const shared = new Map<number, number>();
    for (const [at, hash] of hashes.entries()) {
      for (const entry of this.#having(hash).slice(-REACH.perHash))
        shared.set(entry, (shared.get(entry) ?? 0) + (weights[at] as number));
    }
    const close: [entry: number, weight: number][] = [];
    for (const pair of shared) if (pair[1] >= least) close.push(pair);
    return close
      .sort(([a, weightA], [b, weightB]) => weightB - weightA || b - a)
      .slice(0, REACH.closest)
      .map(([entry]) => entry);
  }
}

let last = { fingerprint: '', sketch: readFingerprint('') };

/** A piece is mostly looked up and then added, so the last one is kept. */
function read(fingerprint: string): Sketch {
  if (fingerprint !== last.fingerprint) last = { fingerprint, sketch: readFingerprint(fingerprint) };
  return last.sketch;
}

import type { Piece, Traits } from './piece.ts';
import { type Topics, topicOf } from './topics.ts';
import { Lists } from './wording/lists.ts';
import { RehashIndex } from './wording/rehash-index.ts';

/** Rehashes are sought among this many of the newest pieces, so the cost of a slot has a bound. */
export const FINGERPRINTS_SEARCHED = 2000;
/** The same, of the pieces that share one text, source or topic. */
const SEARCHED_PER_KEY = 100;

export interface Match {
  piece: Piece;
  /** Completes "both ...". */
  likeness: string;
}

/** Which pieces a question is about. */
export type Filter = (piece: Piece) => boolean;

const materialOf = ({ source, covers = [] }: Traits): string[] => (source ? [source, ...covers] : covers);

/** A channel's published pieces, or its queued ones, arranged for the gates' questions. Each gives the newest. */
export class History {
  readonly #topics: Topics;
  #byKey = new Lists<string, Piece>();
  /** From each sequel to the first piece of its line. */
  #firsts = new Map<string, string>();
  #rehashes = new RehashIndex<Piece>(FINGERPRINTS_SEARCHED);

  /** `pieces` are oldest first. */
  constructor(topics: Topics, pieces: Piece[] = []) {
    this.#topics = topics;
    const searchedFrom = pieces.length - FINGERPRINTS_SEARCHED;
    for (const [index, piece] of pieces.entries()) {
      if (index < searchedFrom) this.#addExact(piece);
      else this.add(piece);
    }
  }

  /** A history that goes on from this one, which must then take no more pieces. */
  fork(): History {
    const fork = new History(this.#topics);
    fork.#byKey = new Lists(this.#byKey);
    fork.#firsts = new Map(this.#firsts);
    fork.#rehashes = this.#rehashes.fork();
    return fork;
  }

  add(piece: Piece): void {
    this.#addExact(piece);
    this.#rehashes.add(piece.fingerprint, piece);
  }

  /** An original and all its sequels, and theirs, are one line. This gives the id of the original. */
  lineOf = (id: string): string => this.#firsts.get(id) ?? id;

  withText = ({ text }: Traits, counts: Filter) => this.#newest(`text ${text}`, counts);

  withSource = ({ source = '' }: Traits, counts: Filter) => this.#newest(`source ${source}`, counts);

  /** A piece that said all that this one says. */
  repeatedBy = ({ fingerprint }: Traits, counts: Filter) => this.#rehashes.repeated(fingerprint, counts);

  /** A piece with the same topic or source material. */
  siblingOf(traits: Traits, counts: Filter): Match | undefined {
    const topic = topicOf(traits, this.#topics);
    const onTopic = topic?.firm && this.#newest(`firm ${topic.key}`, counts);
    if (onTopic) return { piece: onTopic, likeness: `have the topic key "${topic.key}"` };
    for (const material of materialOf(traits)) {
      const piece = this.#newest(`material ${material}`, counts);
      if (piece) return { piece, likeness: 'draw on the same source' };
    }
    return undefined;
  }

  /** A piece that is much alike, has the same link, or has the same subject by its title. */
  resembledBy(traits: Traits, counts: Filter): Match | undefined {
    const found = this.#rehashes.resembled(traits.fingerprint, counts);
    if (found) return { piece: found.value, likeness: LIKENESS[found.by] };
    const topic = topicOf(traits, this.#topics);
    const piece = topic && this.#newest(`topic ${topic.key}`, counts);
    return piece && { piece, likeness: `seem to be about "${topic.key}"` };
  }

  #newest(key: string, counts: Filter): Piece | undefined {
    const pieces = this.#byKey.get(key);
    return (pieces && pieces.length > SEARCHED_PER_KEY ? pieces.slice(-SEARCHED_PER_KEY) : pieces)?.findLast(
      counts,
    );
  }

  #addExact(piece: Piece): void {
    if (piece.follows) this.#firsts.set(piece.id, this.lineOf(piece.follows));
    const topic = topicOf(piece, this.#topics);
    this.#byKey.push(`text ${piece.text}`, piece);
    if (piece.source) this.#byKey.push(`source ${piece.source}`, piece);
    if (topic) this.#byKey.push(`topic ${topic.key}`, piece);
    if (topic?.firm) this.#byKey.push(`firm ${topic.key}`, piece);
    for (const material of materialOf(piece)) this.#byKey.push(`material ${material}`, piece);
  }
}

const LIKENESS = { words: 'use much the same words', link: 'have the same link' };

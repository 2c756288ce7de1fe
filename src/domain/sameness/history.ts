import type { Instant } from '../time.ts';
import { materialOf, type Piece, type Traits } from './piece.ts';
import { type Topics, topicKey } from './topics.ts';
import { RehashIndex } from './wording/rehash-index.ts';

/** Near-duplicates are sought among this many of the newest pieces, so the cost of a slot has a bound. */
export const FINGERPRINTS_SEARCHED = 2000;

export interface Sibling {
  piece: Piece;
  /** Completes "both ...". */
  likeness: string;
}

function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const list = map.get(key);
  if (list) list.push(value);
  else map.set(key, [value]);
}

/** A channel's published pieces, arranged for the gates' questions. */
export class History {
  readonly #topics: Topics;
  readonly #byText = new Map<string, Piece>();
  readonly #bySource = new Map<string, Piece>();
  readonly #byMaterial = new Map<string, Piece[]>();
  readonly #byTopic = new Map<string, Piece[]>();
  readonly #rehashes = new RehashIndex<Piece>(FINGERPRINTS_SEARCHED);

  /** `pieces` are oldest first. */
  constructor(topics: Topics, pieces: Piece[] = []) {
    this.#topics = topics;
    const searchedFrom = pieces.length - FINGERPRINTS_SEARCHED;
    for (const [index, piece] of pieces.entries()) {
      if (index < searchedFrom) this.#addExact(piece);
      else this.add(piece);
    }
  }

  add(piece: Piece): void {
    this.#addExact(piece);
    this.#rehashes.add(piece.fingerprint, piece);
  }

  withText = ({ text }: Traits): Piece | undefined => this.#byText.get(text);

  withSource = ({ source = '' }: Traits): Piece | undefined => this.#bySource.get(source);

  /** The surest likenesses come first, and of each kind the newest. A piece may come more than once. */
  *siblingsOf(traits: Traits, since: Instant): Generator<Sibling, undefined> {
    const key = topicKey(traits, this.#topics);
    const groups: [Piece[] | undefined, string][] = [
      [this.#byTopic.get(key ?? ''), `have the topic key "${key}"`],
      ...materialOf(traits).map((material): [Piece[] | undefined, string] => [
        this.#byMaterial.get(material),
        'draw on the same source',
      ]),
    ];
    for (const [pieces = [], likeness] of groups) {
      for (let index = pieces.length - 1; (pieces[index]?.at ?? -1) >= Math.max(0, since); index--) {
        yield { piece: pieces[index] as Piece, likeness };
      }
    }
    for (const { value: piece } of this.#rehashes.matches(traits.fingerprint)) {
      if (piece.at >= since) yield { piece, likeness: 'say nearly the same' };
    }
  }

  #addExact(piece: Piece): void {
    const key = topicKey(piece, this.#topics);
    this.#byText.set(piece.text, piece);
    if (piece.source) this.#bySource.set(piece.source, piece);
    if (key) append(this.#byTopic, key, piece);
    for (const material of materialOf(piece)) append(this.#byMaterial, material, piece);
  }
}

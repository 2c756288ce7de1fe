import { sketchOf } from './fingerprint.ts';
import { type Contrast, examine, isRepeat } from './repeats.ts';
import { resemblance } from './resemblance.ts';

export interface Comparison {
  /** Whether the verdict is `same`. */
  rehash: boolean;
  verdict: 'same' | 'resembles' | 'different';
  /** How alike the terms are, from 0 to 1. No score makes a rehash of a text that brings a word of its own. */
  score: number;
  finding: Contrast;
  reason: string;
  /** Terms as they are written. For a long text, only those that its fingerprint keeps. */
  shared: string[];
  onlyA: string[];
  onlyB: string[];
}

/** The verdict on `later`, in a channel that has published only `earlier`, with its reasoning. */
export function compareTexts(earlier: string, later: string): Comparison {
  const [a, b] = [sketchOf({ text: earlier }), sketchOf({ text: later })];
  const finding = examine(a, b);
  const { score, alike } = resemblance(a, b);
  const sameLink = b.links.some((link) => a.links.includes(link));
  const rehash = isRepeat(finding);
  const verdict = rehash ? 'same' : alike || sameLink ? 'resembles' : 'different';
  const written = (own: typeof a, other: typeof a, inOther: boolean) =>
    own.written.filter((_, at) => other.terms.includes(own.terms[at] as number) === inOther);
  const [shared, onlyA, onlyB] = [written(a, b, true), written(a, b, false), written(b, a, false)];
  const likeness = alike ? 'They are much alike' : 'They have the same link';
  const reason = {
    same: `B ${WHAT[finding]}.`,
    resembles: `${likeness}, but B ${WHAT[finding]}.`,
    different: 'They have too little in common.',
  }[verdict];
  return { rehash, verdict, score, finding, reason, shared, onlyA, onlyB };
}

const WHAT: Record<Contrast, string> = {
  reworded: 'says nothing that A did not',
  renumbered: 'says nothing that A did not, but for its number in the series',
  'same-body': 'is mostly the text of A',
  'other-media': 'shows something else',
  'other-body': 'is largely its own',
  'other-link': 'points at another page',
  'other-number': 'points at another instalment',
  'new-words': 'has words of its own',
  'other-words': 'is not in the same words',
  'lost-words': 'leaves out words that matter',
  exchanged: 'has things the other way round',
  'no-words': 'has no words to compare',
};

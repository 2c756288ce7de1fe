import { fingerprintOf, readFingerprint, sample } from './fingerprint.ts';
import { overlapOf } from './overlap.ts';
import { seriesLabelOf } from './series-label.ts';
import { type Kind, type Term, termsOf } from './terms.ts';
import { withoutTrimmings } from './trimmings.ts';
import { type Finding, isRehash, judge, MIN_SHARED, scoreOf, THRESHOLD } from './verdict.ts';

export interface Comparison {
  rehash: boolean;
  /** How alike the terms are, from 0 to 1. A high score is no rehash if names or numbers disagree. */
  score: number;
  finding: Finding;
  reason: string;
  /** Terms as they are written. For a long text, only those that its fingerprint keeps. */
  shared: string[];
  onlyA: string[];
  onlyB: string[];
}

/** The verdict that `RehashIndex` gives for two texts, with its reasoning. Only scoring tries other thresholds. */
export function compareTexts(textA: string, textB: string, threshold = THRESHOLD): Comparison {
  const a = readFingerprint(fingerprintOf(textA));
  const b = readFingerprint(fingerprintOf(textB));
  const finding = judge(a, b, overlapOf(a, b), threshold);

  const [shared, onlyA] = split(textA, b.terms);
  const [, onlyB] = split(textB, a.terms);
  const score = scoreOf(a.size, b.size, shared.length);
  const differing = (kind: Kind) => {
    const labels = [textA, textB].map((text) => seriesLabelOf(withoutTrimmings(text)));
    const own = [onlyA, onlyB].map((terms) => terms.find((term) => term.kind === kind)?.written);
    // A series label may also stand somewhere in the other text, and is then no term of one side only.
    return (own.every(Boolean) ? own : labels).map((term) => `"${term}"`).join(' and ');
  };
  return {
    rehash: isRehash(finding),
    score,
    finding,
    reason: explain(finding, { shared: shared.length, score, threshold }, differing),
    shared: written(shared),
    onlyA: written(onlyA),
    onlyB: written(onlyB),
  };
}

function split(text: string, other: Map<number, unknown>): [shared: Term[], own: Term[]] {
  const parts: [Term[], Term[]] = [[], []];
  for (const [hash, term] of sample(termsOf(withoutTrimmings(text))))
    parts[other.has(hash) ? 0 : 1].push(term);
  return parts;
}

const written = (terms: Term[]): string[] => terms.map((term) => term.written);

type Figures = Record<'shared' | 'score' | 'threshold', number>;

function explain(
  finding: Finding,
  { shared, score, threshold }: Figures,
  differing: (kind: Kind) => string,
): string {
  const share = `They share ${shared} ${shared === 1 ? 'term' : 'terms'}`;
  // Rounded down, so that a score under the threshold never reads as the threshold.
  const scoring = `${share} and score ${(Math.floor(score * 100 + 1e-9) / 100).toFixed(2)}`;
  switch (finding) {
    case 'reworded':
      return `${scoring}, and no names or numbers disagree.`;
    case 'renumbered':
      return `They say the same but for one number: ${differing('number')}.`;
    case 'unlike':
      return `${scoring}; a rehash scores at least ${threshold}.`;
    case 'too-short':
      return `${share}; fewer than ${MIN_SHARED} are too little to call a rehash.`;
    case 'other-names':
      return `${scoring}, but name different things: ${differing('name')}.`;
    case 'other-numbers':
      return `${scoring}, but their numbers disagree: ${differing('number')}.`;
  }
}

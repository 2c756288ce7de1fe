import { bodyOverlap } from './body.ts';
import { type Sketch, strongTerms } from './fingerprint.ts';
import { kindsOnlyIn } from './repeats.ts';
import { isStrong, type Kind } from './terms.ts';

/** The score from which two pieces are much alike. */
const THRESHOLD = 0.55;
/** Less shared weight than this is a turn of phrase. */
export const LEAST_SHARED = 2.5;
/** What is left of a score when each text has a name, or a number, that the other lacks. */
const DISAGREEMENTS: [Kind, number][] = [
  ['name', 0.85],
  ['number', 0.7],
];

/** How much a term counts for, from 0 to 1. */
type Weights = (hash: number) => number;

/** How alike two pieces are, from 0 to 1, and whether that is worth a mention. */
export function resemblance(earlier: Sketch, later: Sketch, weightOf: Weights = () => 1) {
  const total = ({ terms, kinds }: Sketch, within = terms) =>
    terms.reduce((sum, hash, at) => {
      const kind = kinds[at] as Kind;
      if (!isStrong(kind) || !within.includes(hash)) return sum;
      return sum + weightOf(hash) * (kind === 'character' ? 0.5 : 1);
    }, 0);
  const shared = total(later, strongTerms(earlier));
  const sizes = [total(earlier), total(later)];
  // A term swapped for another weighs three times a term added, as it changes what is said.
  let score = shared && Math.min(1, (3 * shared) / (2 * Math.min(...sizes) + Math.max(...sizes)));
  const [lost, added] = [kindsOnlyIn(earlier, later), kindsOnlyIn(later, earlier)];
  for (const [kind, left] of DISAGREEMENTS) if (lost.includes(kind) && added.includes(kind)) score *= left;

  const ofBody = earlier.body && later.body ? bodyOverlap(earlier.body, later.body).ofLater : 0;
  const alike = (score >= THRESHOLD && shared >= LEAST_SHARED) || ofBody >= THRESHOLD;
  return { score: Math.max(score, ofBody), alike };
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareTexts } from '../../src/domain/sameness/wording/compare-texts.ts';
import { THRESHOLD } from '../../src/domain/sameness/wording/verdict.ts';

const FOLDS = 10;
/** Under the target of 1%, to leave a margin for other pairs. */
const FLAGGED_IN_TRAINING = 0.0075;

const folder = process.argv[2];
if (!folder) {
  console.error(
    'Usage: node dev/scripts/score-rehash.ts FOLDER, which holds pairs.tsv: rating<tab>A<tab>B lines.',
  );
  process.exit(2);
}

// Ratings go from 0 to 5. Pairs between 2 and 4 count as neither the same story nor different.
const pairs = readFileSync(join(folder, 'pairs.tsv'), 'utf8')
  .split(/\r?\n/)
  .filter(Boolean)
  .map((line) => line.split('\t'))
  .filter(([rating]) => Number(rating) >= 4 || Number(rating) <= 2)
  .map(([rating, a = '', b = ''], index) => ({
    same: Number(rating) >= 4,
    fold: index % FOLDS,
    flaggedAt: (threshold: number) => compareTexts(a, b, threshold).rehash,
  }));
type Pair = (typeof pairs)[number];

/** The lowest threshold that flags few enough of these pairs wrongly. */
function fit(training: Pair[]): number {
  const different = training.filter(({ same }) => !same);
  for (let percent = 50; percent < 100; percent++) {
    const flagged = different.filter((pair) => pair.flaggedAt(percent / 100)).length;
    if (flagged <= FLAGGED_IN_TRAINING * different.length) return percent / 100;
  }
  return 1;
}

function print(title: string, thresholdFor: (pair: Pair) => number): void {
  const share = (same: boolean) => {
    const group = pairs.filter((pair) => pair.same === same);
    const flagged = group.filter((pair) => pair.flaggedAt(thresholdFor(pair))).length;
    return `${flagged} of ${group.length} (${((100 * flagged) / group.length).toFixed(1)}%)`;
  };
  console.log(`${title}\n  same story, caught: ${share(true)}\n  different, flagged: ${share(false)}`);
}

print(`At the threshold of ${THRESHOLD}`, () => THRESHOLD);
const fitted = Array.from({ length: FOLDS }, (_, held) => fit(pairs.filter(({ fold }) => fold !== held)));
print(
  `Cross-validated in ${FOLDS} folds, with thresholds from ${Math.min(...fitted)} to ${Math.max(...fitted)}`,
  ({ fold }) => fitted[fold] ?? THRESHOLD,
);

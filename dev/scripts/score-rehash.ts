import { readFileSync } from 'node:fs';
import { compareTexts } from '../../src/domain/sameness/wording/compare-texts.ts';

const files = process.argv.slice(2);
if (files.length === 0) {
  console.error(
    'Usage: node dev/scripts/score-rehash.ts FILE...\n' +
      'A .tsv file has rating<tab>A<tab>B lines, and a .jsonl file has {"want": "same" or "different", "a", "b"} lines.',
  );
  process.exit(2);
}

interface Pair {
  want?: string;
  a: string;
  b: string;
}

/** Ratings go from 0 to 5. Pairs between 2 and 4 count as neither the same story nor different. */
function rated(line: string): Pair {
  const [rating, a = '', b = ''] = line.split('\t');
  return { want: Number(rating) >= 4 ? 'same' : Number(rating) <= 2 ? 'different' : undefined, a, b };
}

for (const file of files) {
  const lines = readFileSync(file, 'utf8').split(/\r?\n/).filter(Boolean);
  const pairs = lines.map((line): Pair => (file.endsWith('.tsv') ? rated(line) : JSON.parse(line)));
  console.log(file);
  for (const label of ['same', 'different']) {
    const verdicts = pairs.filter(({ want }) => want === label).map(({ a, b }) => compareTexts(a, b).verdict);
    const share = (...given: string[]) => {
      const count = verdicts.filter((verdict) => given.includes(verdict)).length;
      return `${count} (${((100 * count) / verdicts.length).toFixed(1)}%)`;
    };
    console.log(
      `  ${verdicts.length} ${label}: ${share('same')} refused, ${share('same', 'resembles')} refused or noted`,
    );
  }
}

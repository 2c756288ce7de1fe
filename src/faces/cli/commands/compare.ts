import { Failure } from '../../../domain/errors.ts';
import type { Comparison } from '../../../domain/sameness/wording/compare-texts.ts';
import { compare } from '../../../operations/reports/compare.ts';
import { defineCommand } from '../define.ts';
import { plain } from '../terminal.ts';

export const compareCommand = defineCommand<{ a?: string; b?: string; pairs?: string }>({
  name: 'compare',
  args: '[a] [b]',
  group: 'Look',
  standalone: true,
  summary: 'Tell whether text B is the same as A, resembles it or differs, and why',
  flags: { '--pairs <file>': 'compare each line of this file: two texts with a tab between them' },
  examples: [
    'compare "Council approves new cycle lanes" "New cycle lanes approved by council"',
    'compare --pairs pairs.tsv',
  ],
  async run({ terminal }, { pairs: file, ...given }) {
    const texts = Object.values(given);
    if (texts.length !== (file === undefined ? 2 : 0)) {
      throw new Failure('usage', 'Give either two texts, each in quotes, or --pairs FILE.');
    }
    const [a = '', b = ''] = texts;
    const json = compare(file === undefined ? { a, b } : { file, cwd: terminal.cwd });
    const lines = () => (file === undefined ? json.pairs.flatMap(inFull) : inBrief(json.pairs));
    return { json, text: () => lines().map(plain).join('\n') };
  },
});

const TITLES = { same: 'The same', resembles: 'A resemblance', different: 'Different' };

const verdict = (pair: Comparison): string => `${TITLES[pair.verdict]}. ${pair.reason}`;

function inFull(pair: Comparison): string[] {
  const lists = { 'In both:': pair.shared, 'Only in A:': pair.onlyA, 'Only in B:': pair.onlyB };
  const lines = Object.entries(lists)
    .filter(([, terms]) => terms.length > 0)
    .map(([title, terms]) => `${title.padEnd(10)} ${terms.join(', ')}`);
  return [verdict(pair), ...lines];
}

function inBrief(pairs: (Comparison & { row?: number })[]): string[] {
  const count = (wanted: Comparison['verdict']) => pairs.filter((pair) => pair.verdict === wanted).length;
  const total = `${count('same')} the same, ${count('resembles')} resembling, ${count('different')} different.`;
  return [...pairs.map((pair) => `Line ${pair.row}: ${verdict(pair)}`), total];
}

import { Failure } from '../../../domain/errors.ts';
import type { Comparison } from '../../../domain/sameness/wording/compare-texts.ts';
import type { Define } from '../define.ts';
import { plain } from '../terminal.ts';

export function compareCommands(define: Define): void {
  define<{ pairs?: string }>('compare [a] [b]', {
    group: 'Look',
    standalone: true,
    summary: 'Tell whether two texts are near-duplicates, and why',
    options: { '--pairs <file>': 'compare each line of this file: two texts with a tab between them' },
    examples: [
      'compare "Council approves new cycle lanes" "New cycle lanes approved by council"',
      'compare --pairs pairs.tsv',
    ],
    async run({ operations, terminal }, { pairs: file }, ...texts) {
      if (texts.length !== (file === undefined ? 2 : 0)) {
        throw new Failure('usage', 'Give either two texts, each in quotes, or --pairs FILE.');
      }
      const [a = '', b = ''] = texts;
      const json = operations.compare(file === undefined ? { a, b } : { file, cwd: terminal.cwd });
      const lines = () => (file === undefined ? json.pairs.flatMap(inFull) : inBrief(json.pairs));
      return { json, text: () => lines().map(plain).join('\n') };
    },
  });
}

const verdict = ({ rehash, reason }: Comparison): string => `${rehash ? 'A rehash' : 'No rehash'}. ${reason}`;

function inFull(pair: Comparison): string[] {
  const lists = { 'In both:': pair.shared, 'Only in A:': pair.onlyA, 'Only in B:': pair.onlyB };
  const lines = Object.entries(lists)
    .filter(([, terms]) => terms.length > 0)
    .map(([title, terms]) => `${title.padEnd(10)} ${terms.join(', ')}`);
  return [verdict(pair), ...lines];
}

function inBrief(pairs: (Comparison & { row?: number })[]): string[] {
  const total = `Rehashes: ${pairs.filter(({ rehash }) => rehash).length} of ${pairs.length}.`;
  return [...pairs.map((pair) => `Line ${pair.row}: ${verdict(pair)}`), total];
}

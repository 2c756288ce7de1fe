import * as z from 'zod';
import { Failure, type Problem } from '../../domain/errors.ts';
import { type Comparison, compareTexts } from '../../domain/sameness/wording/compare-texts.ts';
import { readText } from '../../intake/text-file.ts';
import { defineOperation } from '../operation.ts';

const MOST_PAIRS = 100;
const words = z.array(z.string());

export const comparePairs = defineOperation(
  {
    name: 'compare',
    summary: 'Tell whether text b, going out after a, is the same, resembles it or differs, and why.',
    scope: 'read',
    // The command of this name also works where there are no settings, and on a file.
    faces: ['http', 'mcp'],
    input: {
      pairs: z
        .array(z.strictObject({ a: z.string(), b: z.string() }))
        .min(1)
        .max(MOST_PAIRS),
    },
    output: {
      pairs: z.array(
        z.object({
          rehash: z.boolean().describe('Whether the verdict is `same`, so that b would be refused.'),
          verdict: z.enum(['same', 'resembles', 'different']),
          score: z.number(),
          finding: z.string(),
          reason: z.string(),
          shared: words,
          onlyA: words,
          onlyB: words,
        }),
      ),
    },
  },
  async (_, { pairs }) => ({ pairs: pairs.map(({ a, b }) => compareTexts(a, b)) }),
);

export type CompareInput = { a: string; b: string } | { file: string; cwd: string };

/** The verdict on each later text, and why. It takes no runtime, so it works where there are no settings. */
export function compare(input: CompareInput): { pairs: (Comparison & { row?: number })[] } {
  if (!('file' in input)) return { pairs: [compareTexts(input.a, input.b)] };
  return { pairs: readPairs(input.file, input.cwd).map(({ row, a, b }) => ({ row, ...compareTexts(a, b) })) };
}

function readPairs(file: string, cwd: string): { row: number; a: string; b: string }[] {
  const problems: Problem[] = [];
  const pairs = readText(file, { cwd })
    .split(/\r\n?|\n/)
    .flatMap((line, index) => {
      const [a = '', b = '', ...rest] = line.split('\t');
      const row = index + 1;
      const tabs = line.includes('\t') ? rest.length + 1 : 0;
      if (tabs === 1) return [{ row, a, b }];
      const message = `The line has ${tabs || 'no'} tabs. Write two texts with one tab between them.`;
      if (line.trim()) problems.push({ code: 'bad_pair', file, row, message });
      return [];
    });
  if (problems.length > 0) throw new Failure('refused', problems);
  return pairs;
}

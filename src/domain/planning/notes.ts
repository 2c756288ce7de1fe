import type { Problem } from '../errors.ts';
import { remedy, type Sentence, say } from '../problems/sentence.ts';

/** For each note that an import may draw by the hundred: how many are listed, and what is said of the rest. */
const SUMMED: Record<string, { listed: number; rest(count: number): Sentence }> = {
  resembles: {
    listed: 10,
    rest: (count) =>
      say`Besides the rows listed, ${count} resemble other pieces. That does not stop them. ${remedy('declare_series')}`,
  },
  bare_link: {
    listed: 10,
    rest: (count) => say`${count} more rows have an address that will be plain text.`,
  },
  queued_sibling: {
    listed: 20,
    rest: (count) =>
      say`Besides the rows listed, ${count} are siblings of queued items, and only the first of each to go out will. ${remedy('see_forecast')}`,
  },
};

/** The first notes of each kind, and a count of the others. */
export function summedUp(warnings: Problem[]): Problem[] {
  const dropped = new Set<Problem>();
  const sums = Object.entries(SUMMED).flatMap(([code, { listed, rest }]): Problem[] => {
    const others = warnings.filter((warning) => warning.code === code).slice(listed);
    if (others.length < 2) return [];
    for (const other of others) dropped.add(other);
    return [{ code: 'more_notes', check: others[0]?.check, ...rest(others.length) }];
  });
  return [...warnings.filter((warning) => !dropped.has(warning)), ...sums];
}

import { Failure, type Problem } from '../../domain/errors.ts';
import type { Part } from '../../intake/part.ts';

/** Leaving a row out can get another refused, such as its sequel. */
const MOST_ROUNDS = 5;

/** A column that is not understood is reported at the header's row, but is a fault of every row. */
const isOfOneRow = ({ row, code }: Problem) => row !== undefined && code !== 'unclear_column';

/** Takes a file without the rows that are refused, and gives their problems. Any other problem refuses it all. */
export async function leavingOut<Taken>(part: Part, take: (part: Part) => Promise<Taken>) {
  let refused = part.problems.filter(isOfOneRow);
  const problems = part.problems.filter((problem) => !isOfOneRow(problem));
  for (let round = 1; ; round++) {
    const out = new Set(refused.map(({ row }) => row));
    try {
      return { taken: await take({ rows: part.rows.filter(({ row }) => !out.has(row)), problems }), refused };
    } catch (error) {
      if (!(error instanceof Failure && error.kind === 'refused')) throw error;
      const ofRows = error.problems.filter(isOfOneRow);
      refused = [...refused, ...ofRows];
      if (ofRows.length > 0 && round < MOST_ROUNDS) continue;
      const ofFile = error.problems.filter((problem) => !isOfOneRow(problem));
      throw new Failure('refused', [...ofFile, ...refused]);
    }
  }
}

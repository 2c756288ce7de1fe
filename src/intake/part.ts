import { Failure, type Problem } from '../domain/errors.ts';
import { finding } from '../domain/problems/finding.ts';
import type { Words } from '../domain/problems/sentence.ts';
import type { RawRow } from './entry.ts';
import { MAX_ROWS, TOO_MANY_ROWS } from './limits.ts';

/** What one file gave. */
export interface Part {
  rows: RawRow[];
  problems: Problem[];
  warnings?: Problem[];
}

export const refusal = (code: string, file: string, words: Words, row?: number): Failure =>
  new Failure('refused', [{ file, row, ...finding(code, words) }]);

/** Readers call this as they go, so that a file that is too long is not read to its end. */
export function checkRowCount(file: string, count: number): void {
  if (count > MAX_ROWS) throw new Failure('refused', [{ ...TOO_MANY_ROWS, file }]);
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

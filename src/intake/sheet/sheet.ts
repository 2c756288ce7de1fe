import type { Problem } from '../../domain/errors.ts';
import { listed } from '../../domain/notices/notice.ts';
import type { Part } from '../part.ts';
import { rowOf } from './cells.ts';
import { columnsOf } from './columns.ts';
import { IMPLIED_HEADER, type Table } from './header.ts';
import { quoted, sortColumns } from './sort-columns.ts';
import { asSwitch, isTime } from './values.ts';
import type { Named } from './variant-columns.ts';

export interface SheetOptions {
  ignoredColumns?: string[];
  /** The rows have gone out, so a posting time says when. */
  asHistory: boolean;
  /** The names of the social networks whose rows are wanted. */
  networks: string[];
  /** The channels that may have columns of their own. */
  channels?: Named[];
}

/** The rows of a table: another tool's, Slotline's own, or one with a column for each field. */
export function readSheet(table: Table, file: string, options: SheetOptions): Part {
  const { header, delimiter, hasTitle, lines: all } = table;
  // Files that were joined end to end repeat their header.
  const lines = all.filter(({ cells }) => cells.join() !== header.cells.join());
  const { roles, unused, objections } = sortColumns(
    columnsOf(header.cells, options.ignoredColumns),
    lines,
    options.networks,
    options.channels,
  );
  const names = Object.fromEntries(
    [...roles].map(([role, columns]) => [role, columns.map(({ name }) => name).join('" and "')]),
  );
  const warnings: Problem[] = [];
  const part: Part = {
    rows: [],
    problems: objections.map((objection) => ({ file, row: header.row, ...objection })),
    warnings,
  };
  if (hasTitle)
    warnings.push({
      code: 'lines_above_header',
      file,
      row: header.row,
      message: 'This is the header. What is above it was passed over.',
    });
  if (unused.length > 0)
    warnings.push({
      code: 'unused_columns',
      file,
      message: `These columns are not used, and were left out: ${quoted(unused)}.`,
    });

  if (header.cells.includes('predictedAt')) {
    const message =
      'A list from `queue --csv` has no images, threads or evidence. `export` keeps everything.';
    warnings.push({ code: 'partial_list', file, message });
  }

  const narrowest = lines.reduce((least, { cells }) => Math.min(least, cells.length), Infinity);
  const width = header.cells.length;
  const advice =
    header !== IMPLIED_HEADER
      ? `Put quotes around a cell that holds ${JSON.stringify(delimiter)}.`
      : 'Add one, or put quotes around the message.';
  const textAt = roles.get('text')?.[0]?.index;
  const leftOut = new Map<number, string>();
  for (const line of lines) {
    const { row, cells } = line;
    // A template has unticked boxes, and a count of no characters, in the rows that are yet to be written.
    if (cells.every((cell, index) => !cell || (index !== textAt && asSwitch(cell) === false))) continue;
    // Empty cells at the end mean nothing if every row has them. On one row, they show that its cells have shifted.
    if ((delimiter && cells.length > Math.max(width, narrowest)) || cells.slice(width).some(Boolean)) {
      const message = `The row has ${cells.length} cells, and ${header === IMPLIED_HEADER ? 'a file with no header' : 'the header'} has ${width}. ${advice}`;
      part.problems.push({ code: 'too_many_cells', file, row, message });
      continue;
    }
    if (delimiter && cells.some((cell) => cell.includes('\n') && holdsRows(cell, delimiter))) {
      const message =
        'A quoted cell here seems to hold other rows. Check that its quote closes where it should.';
      warnings.push({ code: 'cell_holds_rows', file, row, message });
    }
    const reading = rowOf(line, roles, options);
    if ('data' in reading) part.rows.push({ file, row, ...reading, names });
    else if ('leftOutBy' in reading) leftOut.set(row, reading.leftOutBy);
    else part.problems.push({ code: reading.code, file, row, message: reading.problem });
  }
  for (const name of new Set(leftOut.values())) {
    const rows = [...leftOut].flatMap(([row, by]) => (by === name ? String(row) : []));
    const [count, were, where] =
      rows.length === 1 ? ['1 row', 'was', 'line'] : [`${rows.length} rows`, 'were', 'lines'];
    const message = `${count} that "${name}" marks as not to be sent here ${were} left out, on ${where} ${listed(rows)}.`;
    warnings.push({ code: 'rows_left_out', file, message });
  }
  return part;
}

/** Two stray quotes make a well-formed cell of the rows between them, which their delimiters give away. */
function holdsRows(cell: string, delimiter: string): boolean {
  return cell
    .split('\n')
    .slice(0, -1)
    .some((line) => {
      const cells = line.split(delimiter);
      return cells.length > 1 && (cells.slice(1, -1).includes('') || cells.some(isTime));
    });
}

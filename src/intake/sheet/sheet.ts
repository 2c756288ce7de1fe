import type { Problem } from '../../domain/errors.ts';
import { listed } from '../../domain/notices/notice.ts';
import type { Part } from '../part.ts';
import { yearFirst } from '../written-time.ts';
import { rowOf, SHARED_ROLES } from './cells.ts';
import { type Column, columnsOf, objectionTo } from './columns.ts';
import { type Line, readTable } from './table.ts';

export interface SheetOptions {
  /** The delimiter to assume when the header shows none. */
  delimiter: string;
  ignoredColumns?: string[];
  /** The rows have gone out, so a posting time says when. */
  asHistory: boolean;
}

const CELLS_SAMPLED = 20;

const isTime = (cell: string) =>
  /\D/.test(cell) && Boolean(yearFirst(cell, 'dmy') ?? yearFirst(`2027-01-01 ${cell.replace('.', '')}`));
const quoted = (columns: Column[]) => columns.map(({ name }) => `"${name}"`).join(', ');

/** A CSV or TSV file: Buffer's, Publer's, Slotline's own, or one with a column for each field. */
export function parseSheet(text: string, file: string, options: SheetOptions): Part {
  const { header, delimiter, hasTitle, lines: all } = readTable(text, file, options.delimiter);
  // Files that were joined end to end repeat their header.
  const lines = all.filter(({ cells }) => cells.join() !== header.cells.join());
  const { roles, unused, objections } = sortColumns(columnsOf(header.cells, options.ignoredColumns), lines);
  const names = Object.fromEntries(
    [...roles].map(([role, columns]) => [role, columns.map(({ name }) => name).join('" and "')]),
  );
  const warnings: Problem[] = [];
  const part: Part = {
    rows: [],
    problems: objections.map((message) => ({ code: 'unclear_column', file, row: header.row, message })),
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
  const setAside: number[] = [];
  for (const { row, cells } of lines) {
    // Empty cells at the end mean nothing if every row has them. On one row, they show that its cells have shifted.
    if (cells.length > Math.max(width, narrowest) || cells.slice(width).some(Boolean)) {
      const message = `The row has ${cells.length} cells, and the header has ${width}. Put quotes around a cell that holds ${JSON.stringify(delimiter)}.`;
      part.problems.push({ code: 'too_many_cells', file, row, message });
      continue;
    }
    if (cells.some((cell) => cell.includes('\n') && holdsRows(cell, delimiter))) {
      const message =
        'A quoted cell here seems to hold other rows. Check that its quote closes where it should.';
      warnings.push({ code: 'cell_holds_rows', file, row, message });
    }
    const reading = rowOf(cells, roles, options.asHistory);
    if ('data' in reading) part.rows.push({ file, row, data: reading.data, names });
    else if ('problem' in reading)
      part.problems.push({ code: 'unclear_status', file, row, message: reading.problem });
    else setAside.push(row);
  }
  if (setAside.length > 0) {
    const which = listed(setAside.map(String));
    warnings.push({
      code: 'rows_left_out',
      file,
      message: `Rows that "${names.state}" marks as not to be sent were left out, on ${setAside.length === 1 ? 'line' : 'lines'} ${which}.`,
    });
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

function sortColumns(columns: Column[], lines: Line[]) {
  const roles = new Map<string, Column[]>();
  const unused: Column[] = [];
  const objections: string[] = [];
  for (const column of columns) {
    const { role, name, index } = column;
    const filled = lines.map(({ cells }) => cells[index] ?? '').filter(Boolean);
    const others = roles.get(role ?? '') ?? [];
    if (role && (others.length === 0 || SHARED_ROLES.includes(role))) roles.set(role, [...others, column]);
    else if (filled.length > 0) {
      const objection = role
        ? `means the same as ${quoted(others)}. Remove one of them`
        : objectionTo(column, () => filled.slice(0, CELLS_SAMPLED).some(isTime));
      if (objection) objections.push(`The column "${name}" ${objection}, or pass --ignore-column "${name}".`);
      else unused.push(column);
    }
  }
  return { roles, unused, objections };
}

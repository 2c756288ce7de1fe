import { type Cell, type CellValue, formatValue, type Sheet } from 'hucre';
import { isWebUrl } from '../../domain/text/canonical-url.ts';
import { SECOND } from '../../domain/time.ts';
import type { Line } from './header.ts';

/** A sheet's rows as text, less the empty ones. */
export function linesOf({ rows, cells: details, merges = [] }: Sheet): Line[] {
  const lines = new Map<number, Line>();
  for (const [index, values] of rows.entries()) {
    const line: Line = { row: index + 1, cells: [] };
    for (const [column, value] of values.entries()) {
      const cell = details?.get(`${index},${column}`);
      line.cells.push(textOf(value, cell));
      const link = cell?.hyperlink?.target ?? /^HYPERLINK\("([^"]+)"[,)]/i.exec(cell?.formula ?? '')?.[1];
      // Excel keeps an address's fragment apart, and the library then gives only that. It is refused further on.
      if (link && (isWebUrl(link) || cell?.hyperlink?.location))
        line.links = (line.links ?? new Map()).set(column, link);
    }
    if (line.cells.some(Boolean)) lines.set(index, line);
  }
  // A date or a status that is merged down several rows is meant for each of them.
  for (const { startRow, endRow, startCol } of merges) {
    const text = lines.get(startRow)?.cells[startCol] ?? '';
    for (let row = startRow + 1; row <= Math.min(endRow, rows.length); row++) {
      const line = lines.get(row);
      if (line) line.cells[startCol] = text;
    }
  }
  return [...lines.values()];
}

function textOf(value: CellValue, cell: Cell | undefined): string {
  const format = cell?.style?.numFmt;
  if (value instanceof Date) return timeOf(value, format);
  // A program that writes a workbook may leave its formulas for Excel to work out.
  if (value === null) return cell?.formula === undefined ? '' : '#CALC!';
  if (typeof value === 'number' && format && format !== 'General') return formatValue(value, format).trim();
  return String(value).replace(/\r\n?/g, '\n').trim();
}

/** A cell's time has no zone, and the library gives it as if in UTC. It is a fraction of a day, so it is rounded. */
function timeOf(value: Date, format = ''): string {
  const written = new Date(Math.round(value.getTime() / SECOND) * SECOND).toJSON() ?? '#NUM!';
  const [date = '', clock = ''] = written.split(/[T.]/);
  // A time of day alone falls on the first day of the workbook's calendar.
  if (date < '1905') return clock || date;
  const showsClock = /h/i.test(format.replace(/"[^"]*"|\[[^\]]*\]/g, ''));
  return clock === '00:00:00' && !showsClock ? date : `${date} ${clock}`;
}

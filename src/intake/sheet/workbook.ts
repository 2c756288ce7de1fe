import { type ReadOptions, readXlsx } from 'hucre';
import { Failure, messageOf, type Problem } from '../../domain/errors.ts';
import { listed } from '../../domain/notices/notice.ts';
import { finding } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import { MAX_ROWS } from '../limits.ts';
import { checkRowCount, type Part, refusal } from '../part.ts';
import {
  HEADER_WITHIN_LINES,
  IMPLIED_HEADER,
  isHootsuiteRow,
  type Line,
  NO_HEADER,
  scoreAsHeader,
  type Table,
} from './header.ts';
import { readSheet, type SheetOptions } from './sheet.ts';
import { checkArchive } from './workbook-archive.ts';
import { linesOf } from './workbook-cells.ts';

/** The library fills a sheet out to its furthest cell, so the area is bounded, and one sheet is read at a time. */
const AREA = { range: 'A1:IV1048576', maxRows: MAX_ROWS + HEADER_WITHIN_LINES + 1 };

/** An Excel workbook. Its rows are on the sheets that `sheets` names, or else on the only one that has any. */
export async function parseWorkbook(
  bytes: Uint8Array,
  file: string,
  { sheets: named = [], ...options }: SheetOptions & { sheets?: string[] },
): Promise<Part> {
  checkArchive(bytes, file);
  const read = (sheets: ReadOptions['sheets']) =>
    readXlsx(bytes, { ...AREA, sheets, readStyles: true }).catch((error: unknown) => {
      throw refusal(
        'unreadable_file',
        file,
        `The workbook cannot be read. Save it again. (${messageOf(error)})`,
      );
    });
  const all: { name: string; hidden?: boolean; veryHidden?: boolean }[] = [];
  await read((sheet) => {
    all.push(sheet);
    return false;
  });
  const names = (sheets: { name: string }[]) => listed(sheets.map(({ name }) => `"${name}"`));
  const isCalled = (name: string, given: string) => name.trim().toLowerCase() === given.trim().toLowerCase();
  const missing = named.find((given) => !all.some(({ name }) => isCalled(name, given)));
  if (missing !== undefined)
    throw refusal('unclear_sheet', file, `It has no sheet "${missing}", only ${names(all)}.`);

  const tables: { name: string; table: Table }[] = [];
  const others: { name: string }[] = [];
  for (const { name, hidden, veryHidden } of all) {
    if (named.length > 0 ? !named.some((given) => isCalled(name, given)) : hidden || veryHidden) continue;
    const [sheet] = (await read([name])).sheets;
    if (sheet && sheet.rows.length >= AREA.maxRows) {
      const message = `The sheet "${name}" runs past row 100,000. Delete the rows below its last post, or import it in parts.`;
      throw refusal('too_many_rows', file, message);
    }
    const lines = sheet ? linesOf(sheet) : [];
    const table = tableOf(lines);
    if (table?.lines.length) tables.push({ name, table });
    else if (!table && named.length > 0) throw refusal('no_header', `${file} [${name}]`, NO_HEADER);
    else if (!table && lines.length > 0) others.push({ name });
    checkRowCount(
      file,
      tables.reduce((count, each) => count + each.table.lines.length, 0),
    );
  }
  if (tables.length === 0 && others.length > 0) throw refusal('no_header', file, NO_HEADER);
  // One of them may well hold ideas, or last year's posts.
  if (tables.length > 1 && named.length === 0) {
    const words = say`Several sheets have posts: ${names(tables)}. ${remedy('name_sheet')}`;
    const details = { sheets: tables.map(({ name }) => name) };
    throw new Failure('refused', [{ file, ...finding('unclear_sheet', words) }], { details });
  }

  const parts = tables.map(({ name, table }) =>
    readSheet(table, named.length > 0 ? `${file} [${name}]` : file, options),
  );
  const passedOver: Problem[] =
    others.length > 0
      ? [
          {
            code: 'unused_sheets',
            file,
            message: `These sheets have no column called "Text", and were left out: ${names(others)}.`,
          },
        ]
      : [];
  return {
    rows: parts.flatMap(({ rows }) => rows),
    problems: parts.flatMap(({ problems }) => problems),
    warnings: [...passedOver, ...parts.flatMap(({ warnings = [] }) => warnings)],
  };
}

function tableOf(lines: Line[]): Table | undefined {
  const scores = lines.slice(0, HEADER_WITHIN_LINES).map(({ cells }) => scoreAsHeader(cells));
  const at = scores.indexOf(Math.max(...scores));
  const header = scores[at] ? lines[at] : undefined;
  if (header) return { header, lines: lines.slice(at + 1), hasTitle: at > 0 };
  return isHootsuiteRow(lines[0]?.cells ?? [])
    ? { header: IMPLIED_HEADER, lines, hasTitle: false }
    : undefined;
}

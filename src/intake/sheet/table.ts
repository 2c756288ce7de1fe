import { CsvError, type Options, parse } from 'csv-parse/sync';
import { checkRowCount, countLineBreaks, refusal } from '../part.ts';
import { columnsOf } from './columns.ts';

export interface Line {
  /** The line of the file on which the row starts. */
  row: number;
  cells: string[];
}

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN_LINES = 20;
const HEAD_LENGTH = 20_000;

const STRICT = { trim: true, relax_column_count: true, skip_empty_lines: true, record_delimiter: '\n' };
/** For files typed by hand, where a quote in a cell is just a quote. */
const RELAXED = { ...STRICT, trim: false, ltrim: true, relax_quotes: true };

const UNCLOSED =
  'A quote that opens in this row is not closed, so the rows after it would become part of it. Close it, and write a quote inside a quoted cell as "".';

/** The header and the rows under it, less the empty ones. */
export function readTable(text: string, file: string, usual: string) {
  const found = findHeader(text, usual);
  if (!found) {
    throw refusal(
      'no_header',
      file,
      'No header row was found. One of the first lines must name the columns, with one called "Text". If the file is not a table, give --format.',
    );
  }
  const { delimiter, start } = found;
  const above = text.slice(0, start);
  const bytes = Buffer.from(text.slice(start));

  function read(options: Options): Line[] {
    const lines: Line[] = [];
    let done = { bytes: 0, row: countLineBreaks(above) + 1 };
    const nextRow = () => {
      let { bytes: at, row } = done;
      while (bytes[at++] === 0x0a) row++;
      return row;
    };
    try {
      parse(bytes, {
        ...options,
        delimiter,
        on_record(cells: string[], { bytes: end }) {
          const row = nextRow();
          const raw = bytes.toString('utf8', done.bytes, end);
          // A stray quote is forgiven within a line. Across lines it would join rows.
          if (options.relax_quotes && raw.trim().includes('\n')) parse(raw, { ...STRICT, delimiter });
          if (cells.some((cell) => cell.trim())) lines.push({ row, cells: cells.map((cell) => cell.trim()) });
          checkRowCount(file, lines.length - 1);
          done = { bytes: end, row: done.row + countLineBreaks(raw) };
          return null;
        },
      });
      return lines;
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      if (options.relax_quotes) throw refusal('unclosed_quote', file, UNCLOSED, nextRow());
      return read(RELAXED);
    }
  }
  const [header = { row: 1, cells: [] }, ...lines] = read(STRICT);
  return { header, lines, delimiter, hasTitle: /[\p{L}\p{N}]/u.test(above.replace(/^"?sep=.*/i, '')) };
}

/** The line and delimiter that give a text column, and the most other columns that mean something. */
function findHeader(text: string, usual: string) {
  const head = text.slice(0, HEAD_LENGTH);
  const declared = /^"?sep=(.)/i.exec(head)?.[1];
  const starts = [...head.matchAll(/^.*\S/gm)].slice(0, HEADER_WITHIN_LINES).map(({ index }) => index);
  const candidates = starts.flatMap((start) =>
    (declared ? [declared] : [...new Set([usual, ...DELIMITERS])]).flatMap((delimiter) => {
      const cells = firstRow(head.slice(start), delimiter);
      const roles = new Set(columnsOf(cells).map(({ role }) => role));
      roles.delete(undefined);
      return roles.has('text') ? { start, delimiter, score: roles.size } : [];
    }),
  );
  return candidates.sort((a, b) => b.score - a.score)[0];
}

function firstRow(text: string, delimiter: string): string[] {
  try {
    return parse(text, { ...RELAXED, delimiter, to: 1 })[0] ?? [];
  } catch {
    // A title with a stray quote.
    return [];
  }
}

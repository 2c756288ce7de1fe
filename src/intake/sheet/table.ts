import { CsvError, type Options, parse } from 'csv-parse/sync';
import { remedy, say } from '../../domain/problems/sentence.ts';
import { checkRowCount, countLineBreaks, refusal } from '../part.ts';
import {
  HEADER_WITHIN_LINES,
  IMPLIED_HEADER,
  isHootsuiteRow,
  type Line,
  NO_HEADER,
  scoreAsHeader,
  type Table,
} from './header.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_COLUMNS = 1000;
const MAX_ROW_BYTES = 1_000_000;
const HEAD_LENGTH = 20_000;

const STRICT = {
  trim: true,
  relax_column_count: true,
  skip_empty_lines: true,
  record_delimiter: '\n',
  // What lies past the last column is read as one cell, so that delimiters too count towards a row's size.
  ignore_last_delimiters: MAX_COLUMNS + 1,
  max_record_size: MAX_ROW_BYTES,
};
/** For files typed by hand, where a quote in a cell is just a quote. */
const RELAXED = { ...STRICT, trim: false, ltrim: true, relax_quotes: true };

const UNCLOSED =
  'A quote that opens in this row is not closed, so the rows after it would become part of it. Close it, and write a quote inside a quoted cell as "".';

const TOO_WIDE =
  'The row is over 1 MB, or has over 1,000 cells. Check that its quotes are closed, and that this is a table.';

/** A CSV or TSV file. `usual` is the delimiter to assume when the header shows none. */
export function readTable(text: string, file: string, usual: string): Table {
  const found = findHeader(text, usual);
  if (!found) {
    throw refusal('no_header', file, say`${NO_HEADER} ${remedy('name_format')}`);
  }
  const { delimiter, start, score } = found;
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
          if (cells.splice(MAX_COLUMNS).some((rest) => rest.replaceAll(delimiter, '').trim()))
            throw refusal('too_large', file, TOO_WIDE, row);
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
      if (error.code === 'CSV_MAX_RECORD_SIZE') throw refusal('too_large', file, TOO_WIDE, nextRow());
      if (options.relax_quotes) throw refusal('unclosed_quote', file, UNCLOSED, nextRow());
      return read(RELAXED);
    }
  }
  const lines = read(STRICT);
  const header = (score > 0 && lines.shift()) || IMPLIED_HEADER;
  return { header, lines, delimiter, hasTitle: /[\p{L}\p{N}]/u.test(above.replace(/^"?sep=.*/i, '')) };
}

/** The line and delimiter that give a text column, and the most other columns that mean something. A score of 0 is Hootsuite's first row. */
function findHeader(text: string, usual: string) {
  const head = text.slice(0, HEAD_LENGTH);
  const declared = /^"?sep=(.)/i.exec(head)?.[1];
  const starts = [...head.matchAll(/^.*\S/gm)].slice(0, HEADER_WITHIN_LINES).map(({ index }) => index);
  const candidates = starts.flatMap((start, index) =>
    (declared ? [declared] : [...new Set([usual, ...DELIMITERS])]).flatMap((delimiter) => {
      const cells = firstRow(head.slice(start), delimiter).map((cell) => cell.trim());
      const score = scoreAsHeader(cells);
      const isFirst = index === (declared ? 1 : 0);
      return score > 0 || (isFirst && isHootsuiteRow(cells)) ? { start, delimiter, score } : [];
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

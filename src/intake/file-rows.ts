import { extname } from 'node:path';
import type { Channel } from '../domain/schedule/channel.ts';
import { squash } from '../domain/text/spelling.ts';
import type { DateOrder, Format } from './formats.ts';
import { decode } from './input-text.ts';
import { parseJsonRows } from './json.ts';
import { networksOf } from './networks.ts';
import { type Part, refusal } from './part.ts';
import { orderOf } from './written-time.ts';

export interface RowOptions {
  format?: Format;
  encoding?: string;
  dateOrder?: DateOrder;
  ignoredColumns?: string[];
  /** The sheets of a workbook that are meant. */
  sheets?: string[];
  as?: 'history' | 'new';
  /** The channels that the rows may be for. A table's rows for other networks than theirs are left out. */
  channels?: Pick<Channel, 'name' | 'rules'>[];
}

const WORKBOOK = /\.(xls[xmb]?|ods|numbers)$/i;
/** How a zip archive begins, and how an old or an encrypted workbook does. */
const WORKBOOK_BYTES = /^(504b0304|d0cf11e0)/;

/** The rows of a JSON file, a table or a workbook, from its bytes. `file` only names it, and hints at its format. */
export async function rowsOfFile(file: string, bytes: Uint8Array, options: RowOptions): Promise<Part> {
  const part = await parse(file, bytes, options);
  if (part.rows.length + part.problems.length === 0) {
    // What was left out is the cause.
    const causes =
      part.warnings?.filter(({ code }) => code === 'rows_left_out').map(({ message }) => message) ?? [];
    throw refusal('no_rows', file, ['The file has no rows to import.', ...causes].join(' '));
  }
  const order = options.dateOrder ?? orderOf(part.rows.flatMap(({ data }) => timesIn(data)));
  if (order) for (const row of part.rows) row.dateOrder = order;
  return part;
}

async function parse(file: string, bytes: Uint8Array, options: RowOptions): Promise<Part> {
  const { encoding, ignoredColumns, sheets, as, channels } = options;
  const how = { ignoredColumns, asHistory: as === 'history', networks: networksOf(channels), channels };
  const isWorkbook = options.format ? options.format === 'xlsx' : WORKBOOK.test(file);
  if (isWorkbook || WORKBOOK_BYTES.test(Buffer.from(bytes.subarray(0, 4)).toString('hex'))) {
    const { parseWorkbook } = await import('./sheet/workbook.ts');
    return parseWorkbook(bytes, file, { ...how, sheets });
  }

  const text = unfenced(decode(file, bytes, encoding).replace(/\r\n?/g, '\n'));
  const format = options.format ?? formatOf(file, text);
  if (text.trim() === '') throw refusal('no_rows', file, 'The file has no rows.');
  if (format === 'json' || format === 'jsonl') return parseJsonRows(text, file);
  const [{ readTable }, { readSheet }] = await Promise.all([
    import('./sheet/table.ts'),
    import('./sheet/sheet.ts'),
  ]);
  return readSheet(readTable(text, file, format === 'tsv' ? '\t' : ','), file, how);
}

/** Rows copied from a chat come in a code fence. Its first line is kept, empty, for the sake of line numbers. */
function unfenced(text: string): string {
  const fenced = /^\s*```\w* *\n/.test(text) && text.trimEnd().endsWith('\n```');
  return fenced ? text.trimEnd().slice(0, -3).replace(/```.*/, '') : text;
}

function formatOf(file: string, text: string): Format {
  const ending = extname(file).toLowerCase();
  if (ending === '.csv') return 'csv';
  if (ending === '.tsv') return 'tsv';
  return /json/.test(ending) || /^\s*[[{]/.test(text) ? 'json' : 'csv';
}

const TIME_FIELDS = new Set(['at', 'plannedfor', 'publishedat', 'postedat']);

const timesIn = (data: unknown): string[] =>
  Object.entries(typeof data === 'object' ? (data ?? {}) : {}).flatMap(([name, value]) =>
    typeof value === 'string' && TIME_FIELDS.has(squash(name)) ? value : [],
  );

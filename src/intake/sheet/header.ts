import { isWebUrl } from '../../domain/text/canonical-url.ts';
import { columnsOf } from './columns.ts';
import { isTime } from './values.ts';

export interface Line {
  /** The line of the file on which the row starts, or its number in a workbook's sheet. */
  row: number;
  cells: string[];
  /** Where its cells lead, by column, for those that are hyperlinks. */
  links?: Map<number, string>;
}

/** A header and the rows under it, less the empty ones. */
export interface Table {
  header: Line;
  lines: Line[];
  /** Something above the header was passed over. */
  hasTitle: boolean;
  /** A workbook has none. */
  delimiter?: string;
}

export const HEADER_WITHIN_LINES = 20;

export const NO_HEADER =
  'No header row was found. One of the first lines must name the columns, with one called "Text"; or, as in Hootsuite\'s file, every line must be a time, a message and perhaps a link.';

/** Hootsuite's file has no header, and these are its columns. */
export const IMPLIED_HEADER: Line = { row: 1, cells: ['Time', 'Message', 'Link'] };

export const isHootsuiteRow = ([time = '', message = '', link = '']: string[]): boolean =>
  /\d:\d\d/.test(time) && isTime(time) && (message !== '' || isWebUrl(link));

/** How well a line would do as the header: 0 if not at all, and otherwise higher the more of its names are known. */
export function scoreAsHeader(cells: string[]): number {
  if (isHootsuiteRow(cells)) return 0;
  const roles = new Set(columnsOf(cells).flatMap(({ role }) => role ?? []));
  if (roles.has('text')) return 1 + roles.size;
  return roles.has('images') ? 1 - 1 / (1 + roles.size) : 0;
}

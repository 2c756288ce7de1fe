import { rowSchema } from '../row.ts';
import { statusOf } from '../status.ts';
import type { Column } from './columns.ts';

/** The roles that several columns may share: a date and a time, or numbered images. */
export const SHARED_ROLES = ['at', 'plannedFor', 'publishedAt', 'images', 'alt', 'thread'];

/** The fields that can be simply on or off. In any other, "yes" is a word. */
const SWITCHES = Object.entries(rowSchema.shape).flatMap(([name, field]) =>
  field.safeParse(true).success ? name : [],
);

const YES = /^(true|yes|y|1|x|✓|✔)$/i;
const NO = /^(false|no|n|0)$/i;

/** A spreadsheet takes a cell that starts so for a formula, and CSV writers guard it with an apostrophe. */
const unguarded = (cell = '') => cell.replace(/^'(?=[=+\-@＝＋－＠\t\n])/, '');

const asSwitch = (cell: string) => (YES.test(cell) ? true : NO.test(cell) ? false : cell);
const byBars = (cell: string) => cell.split('||').map((part) => part.trim());

/** An address may hold commas of its own. */
const listed = (cell: string) =>
  cell
    .split(/^https?:/i.test(cell) ? /(?<![\s,;|])[\s,;|]+(?=https?:)/i : /,|\|\||\n/)
    .map((part) => part.trim())
    .filter(Boolean);

/** The date, then the time of day, in whichever order their columns come. */
function joined(cells: string[]): string {
  const isClock = (cell: string) => /^\d\d?([:h]\d\d|\.\d\d(?!\.)| ?[ap]\.?m)/i.test(cell);
  const clocks = cells.filter(isClock);
  // A spreadsheet may show a date's cell with its midnight.
  const dates = cells.filter((cell) => cell && !isClock(cell));
  return [
    ...dates.map((date) => (clocks.length > 0 ? date.replace(/[ T]0?0:00(:00)?$/, '') : date)),
    ...clocks,
  ].join(' ');
}

export type RowReading = { data: Record<string, unknown> } | { problem: string } | { setAside: true };

/** One line of a table as an input row. */
export function rowOf(cells: string[], columns: Map<string, Column[]>, asHistory: boolean): RowReading {
  const all = (role: string) => columns.get(role)?.map(({ index }) => unguarded(cells[index])) ?? [];
  const filled = [...columns.keys()].map((role) => [role, all(role)[0]]).filter(([, cell]) => cell);
  const {
    state = '',
    sent = '',
    lane,
    link = '',
    alt: _,
    ...rest
  } = Object.fromEntries(filled) as Record<string, string>;
  const data: Record<string, unknown> = {};
  const source: Record<string, unknown> = {};
  for (const [role, cell] of Object.entries(rest)) {
    if (role.startsWith('source')) source[role.split('.')[1] ?? 'url'] = cell;
    else data[role] = SWITCHES.includes(role) ? asSwitch(cell) : cell;
  }
  const status = statusOf(state);
  if (status === 'withdrawn') return { setAside: true };
  if (!status)
    return { problem: `The status "${state}" is not understood. Write "ready", "posted" or "draft".` };

  for (const field of ['at', 'plannedFor', 'publishedAt']) data[field] = joined(all(field)) || undefined;
  // A "Posted" column holds a tick or the time.
  const tick = asSwitch(sent);
  if (tick && tick !== true && statusOf(tick) !== 'sent') data.publishedAt ??= tick;
  const isSent = Boolean(tick) || status === 'sent';
  if ((isSent || asHistory) && !data.publishedAt) [data.publishedAt, data.at] = [data.at, undefined];
  if (isSent && !data.publishedAt && !asHistory)
    return {
      problem:
        'The row is marked as sent, but not when. Give the time in a "posted_at" column, or remove the row.',
    };

  const text = rest.text ?? '';
  data.text = [text, ...listed(link).filter((url) => !text.includes(url))].filter(Boolean).join(' ');
  const alts = all('alt');
  data.images = all('images').flatMap((cell, column) => {
    const places = listed(cell);
    const described = byBars(alts[column] ?? '');
    return places.map((place, index) => ({
      [/^https?:/i.test(place) ? 'url' : 'path']: place,
      alt: described[index] ?? '',
    }));
  });
  data.thread = all('thread').flatMap(byBars).filter(Boolean);
  if (lane === 'reserve') data.reserve ??= true;
  if (Object.keys(source).length > 0) data.source = source;
  // Most rows have only a text and a time, and there may be very many of them.
  const given = ([, value]: [string, unknown]) =>
    Array.isArray(value) ? value.length > 0 : value !== undefined;
  return { data: Object.fromEntries(Object.entries(data).filter(given)) };
}

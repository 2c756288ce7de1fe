import { isWebUrl } from '../../domain/text/canonical-url.ts';
import { findLinks } from '../../domain/text/links.ts';
import { rowSchema } from '../row.ts';
import { statusOf } from '../status.ts';
import type { Column } from './columns.ts';
import type { Line } from './header.ts';
import { mediaOf } from './media.ts';
import { networksOfRow, objectionToRow } from './selection.ts';
import { asSwitch, byBars, isFailedFormula, listed, unguarded } from './values.ts';

const NOT_FIELDS = [
  'link',
  'alt',
  'videoAlt',
  'captions',
  'withheld',
  'cleared',
  'networks',
  'ticked',
  'variant',
];

/** The fields that can be simply on or off. In any other, "yes" is a word. */
const SWITCHES = Object.entries(rowSchema.shape).flatMap(([name, field]) =>
  field.safeParse(true).success ? name : [],
);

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

/** Adds the links and the hashtags that the text does not have yet. */
function withEndings(text: string, links: string[], hashtags: string): string {
  const present = new Set(links.length > 0 ? findLinks(text).map(({ url }) => url) : []);
  const words = new Set(hashtags ? text.toLowerCase().split(/[\s,.!?]+/) : []);
  const tags = hashtags
    .split(/[\s,;#]+/)
    .flatMap((tag) => (tag && !words.has(`#${tag.toLowerCase()}`) ? `#${tag}` : []));
  return [text, ...links.filter((url) => !present.has(url)), ...tags].filter(Boolean).join(' ');
}

/** An empty cell leaves its channel with what the row says. */
function variantsOf(cells: string[], columns: Map<string, Column[]>, ended: (text: string) => string) {
  const variants = new Map<string, Record<string, unknown>>();
  for (const { index, variant: { channels = [], field = '' } = {} } of columns.get('variant') ?? []) {
    const cell = unguarded(cells[index]);
    const value = field === 'text' ? ended(cell) : field === 'thread' ? byBars(cell) : cell;
    for (const name of cell ? channels : []) variants.set(name, { ...variants.get(name), [field]: value });
  }
  return variants.size > 0 ? Object.fromEntries(variants) : undefined;
}

const ADDRESS_ROLES = ['link', 'images', 'video', 'captions', 'source', 'quote', 'card', 'replyTo', 'repost'];

/** A hyperlink's words stand for its address in a column of addresses. A text gains the address, if it has no link. */
function withHyperlinks({ cells, links }: Line, columns: Map<string, Column[]>): string[] {
  if (!links) return cells;
  const read = [...cells];
  for (const role of [...ADDRESS_ROLES, 'text']) {
    for (const { index } of columns.get(role) ?? []) {
      const [link, shown = ''] = [links.get(index), cells[index]];
      // An address that is shown wins, since a spreadsheet keeps the old target when it is typed over.
      if (link && shown && findLinks(shown).length === 0)
        read[index] = role === 'text' ? `${shown} ${link}` : link;
    }
  }
  return read;
}

export type RowReading =
  | { data: Record<string, unknown>; networks: string }
  | { code: string; problem: string }
  | { leftOutBy: string };

/** One line of a table as an input row. */
export function rowOf(
  line: Line,
  columns: Map<string, Column[]>,
  { asHistory, networks }: { asHistory: boolean; networks: string[] },
): RowReading {
  const cells = withHyperlinks(line, columns);
  const objection = objectionToRow(cells, columns, networks);
  if (objection) return { code: 'unclear_status', ...objection };
  const failed = [...columns.values()].flat().find(({ index }) => isFailedFormula(cells[index] ?? ''));
  if (failed) {
    const problem = `"${failed.name}" is ${cells[failed.index]}, a formula with no value. Mend it in the spreadsheet, and save again.`;
    return { code: 'bad_value', problem };
  }
  const unread = columns
    .get('text')
    ?.find(({ index }) => line.links?.has(index) && findLinks(cells[index] ?? '').length === 0);
  if (unread) {
    return {
      code: 'bad_value',
      problem: `The hyperlink in "${unread.name}" cannot be read. Write its address in the cell.`,
    };
  }
  const all = (role: string) => columns.get(role)?.map(({ index }) => unguarded(cells[index])) ?? [];
  const filled = [...columns.keys()].map((role) => [role, all(role)[0]]).filter(([, cell]) => cell);
  const {
    state = '',
    sent = '',
    lane,
    hashtags = '',
    ...rest
  } = Object.fromEntries(filled) as Record<string, string>;
  const data: Record<string, unknown> = {};
  const source: Record<string, unknown> = {};
  const terms: Record<string, unknown> = {};
  for (const [role, cell] of Object.entries(rest)) {
    if (NOT_FIELDS.includes(role)) continue;
    if (role.startsWith('source')) source[role.split('.')[1] ?? 'url'] = cell;
    else if (role.startsWith('evergreen.')) terms[role.replace('evergreen.', '')] = cell;
    else data[role] = SWITCHES.includes(role) ? asSwitch(cell) : cell;
  }
  for (const field of ['at', 'plannedFor', 'publishedAt', 'expiresAt'])
    data[field] = joined(all(field)) || undefined;
  // A "Posted" column holds a tick or the time.
  const tick = asSwitch(sent);
  if (tick && tick !== true && statusOf(tick) !== 'sent') data.publishedAt ??= tick;
  const isSent = Boolean(tick) || statusOf(state) === 'sent';
  if ((isSent || asHistory) && !data.publishedAt) [data.publishedAt, data.at] = [data.at, undefined];
  if (isSent && !data.publishedAt && !asHistory)
    return {
      code: 'unclear_status',
      problem:
        'The row is marked as sent, but not when. Give the time in a "posted_at" column, or remove the row.',
    };

  const links = all('link').flatMap(listed);
  const notLink = links.find((link) => !isWebUrl(link));
  if (notLink)
    return { code: 'bad_value', problem: `The link "${notLink}" must begin with https:// or http://.` };
  data.text = withEndings(rest.text ?? '', links, hashtags);
  const { images, videos } = mediaOf(cells, columns);
  if (videos.length > 1)
    return { code: 'bad_value', problem: `The row has ${videos.length} videos, and a post takes one.` };
  data.images = images;
  data.video = videos[0];
  data.thread = all('thread').flatMap(byBars).filter(Boolean);
  data.variants = variantsOf(cells, columns, (text) => withEndings(text, links, hashtags));
  if (lane === 'reserve') data.reserve ??= true;
  if (Object.keys(source).length > 0) data.source = source;
  // Terms make a row evergreen, unless its own column says no. That column may hold the rest.
  if (Object.keys(terms).length > 0 && data.evergreen !== false)
    data.evergreen = { ...(typeof data.evergreen === 'string' && { after: data.evergreen }), ...terms };
  // Most rows have only a text and a time, and there may be very many of them.
  const given = ([, value]: [string, unknown]) =>
    Array.isArray(value) ? value.length > 0 : value !== undefined;
  return {
    data: Object.fromEntries(Object.entries(data).filter(given)),
    networks: networksOfRow(cells, columns),
  };
}

import * as z from 'zod';
import { checksumOf } from '../domain/checksum.ts';
import { Failure, type Problem } from '../domain/errors.ts';
import type { Content, Placement } from '../domain/items/item.ts';
import type { Written } from '../domain/items/provenance.ts';
import { NO_TIMING } from '../domain/items/timing.ts';
import type { Finding } from '../domain/problems/finding.ts';
import { sentenceOf } from '../domain/problems/sentence.ts';
import type { Channel } from '../domain/schedule/channel.ts';
import type { Instant } from '../domain/time.ts';
import { type Article, parseArticle } from './articles/article.ts';
import { readDates } from './articles/dates.ts';
import type { OnDisk } from './articles/on-disk.ts';
import { readContent } from './content.ts';
import { rowsByChannel, sharedAndOwn } from './cross-posts/rows.ts';
import { idSchema } from './fields/common.ts';
import { DATE_ORDERS } from './formats.ts';
import { MAX_ROWS, TOO_MANY_ROWS } from './limits.ts';
import { NO_FIRST_TIME, readPlacement } from './placement.ts';
import { readTime } from './read-time.ts';
import { fieldsOf, type Row } from './row.ts';

/** A row as it came, or the text of an article's file. `file` only names it: nothing here opens a file. */
export const rawRowSchema = z.object({
  file: z.string().optional(),
  row: z.int().optional(),
  data: z.unknown().optional(),
  markdown: z.string().optional(),
  onDisk: z.custom<OnDisk>().optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  /** What the file calls a field, where that differs, so that a message names what its reader can find. */
  names: z.record(z.string(), z.string()).optional(),
  /** The social networks that a table's row is for. */
  networks: z.string().optional(),
  /** The article is said to be new, so its own date need not be readable. */
  undated: z.boolean().optional(),
});

export type RawRow = z.output<typeof rawRowSchema>;

/** A row that has been understood: an item, but for its place in the queue. */
export interface Entry {
  origin: Pick<Problem, 'file' | 'row' | 'channel'>;
  id: string;
  /** The id, if the row gave it and it was not derived. */
  givenId?: string;
  channel: Channel;
  content: Content;
  placement: Placement;
  /** Set on history: something that went out without Slotline. */
  publishedAt?: Instant;
  /** The item that it is to be swapped for. */
  replaces?: string;
  /** What an article's front matter says of it, which does not settle whether it has been published. */
  article?: { dated?: Instant; draft: boolean; fullPath?: string };
  namesChannel?: true;
  /** Of a cross-post: the number of its row, from 1. That has an entry for each of its channels. */
  crossPost?: number;
  /** Of all that it says, with its channel's name and its times as instants. */
  checksum: string;
  /** The checksum that format 1 gave it, which read fewer fields, under this name and zone of its channel. */
  checksumIn(channel: string, timezone: string): string;
  written: Written;
}

export interface Reading {
  entries: Entry[];
  problems: Problem[];
  warnings: Problem[];
}

/** Reads every row, so that a refusal can list every problem at once. */
export function readRows(rows: RawRow[], channels: Map<string, Channel>, defaultChannel?: string): Reading {
  if (rows.length > MAX_ROWS) throw new Failure('refused', [TOO_MANY_ROWS]);
  const reading: Reading = { entries: [], problems: [], warnings: [] };
  const strangers = new Set<string>();
  const leftToSite = new Set<string>();
  for (const [place, raw] of rows.entries()) {
    const { data, markdown, onDisk, dateOrder, names, networks, undated, ...origin } = raw;
    const complaints: Finding[] = [];
    const article =
      markdown === undefined ? undefined : parseArticle(origin.file ?? '', markdown, complaints, onDisk);
    for (const name of article?.leftToSite ?? []) leftToSite.add(name);
    const values =
      markdown === undefined || article ? fieldsOf(article?.row ?? data, complaints, strangers) : undefined;
    const choice = values && { values, data, networks, fallback: defaultChannel };
    const own = choice ? rowsByChannel(choice, channels, complaints) : [];
    const crossPost = own.length > 1 ? place + 1 : undefined;
    const namesChannel = values?.channel || values?.channels ? true : undefined;
    for (const { row, channel, complaints } of own) {
      // A row with a complaint goes on to the gates too, so that one refusal lists all that is wrong with it.
      if (!row) continue;
      reading.entries.push({
        ...toEntry(row, article, channel, { dateOrder, undated, onDisk }, complaints),
        origin: crossPost ? { ...origin, channel: channel.name } : origin,
        crossPost,
        namesChannel,
      });
    }
    for (const complaint of [...complaints, ...sharedAndOwn(own)])
      reading.problems.push({
        ...origin,
        itemId: idSchema.safeParse(values?.id).data,
        check: 'input',
        ...renamed(complaint, article?.names ?? names),
      });
  }
  const warn = (code: string, what: string, names: Set<string>) => {
    if (names.size > 0) reading.warnings.push({ code, message: `${what}: "${[...names].join('", "')}".` });
  };
  warn('unknown_fields', 'These fields are not known, and were left out', strangers);
  warn(
    'sites_own_fields',
    "These front matter fields are not in Slotline's form, so they are taken for the site's own",
    leftToSite,
  );
  return reading;
}

/** For an operation that takes a single row, and so can refuse it at once. */
export function readOneRow(data: unknown, channels: Map<string, Channel>, defaultChannel?: string) {
  const { entries, problems, warnings } = readRows([{ data }], channels, defaultChannel);
  if (problems.length > 0) throw new Failure('refused', problems);
  return { entries, warnings };
}

/** A complaint that begins with its field calls it what the file does. */
function renamed(complaint: Finding, names: Record<string, string> = {}): Finding {
  const [first, ...rest] = complaint.parts ?? [];
  if (typeof first !== 'object' || !('field' in first)) return complaint;
  const [name = ''] = first.field.split('.');
  if (!Object.hasOwn(names, name) || names[name] === name) return complaint;
  return { ...complaint, field: first.field, ...sentenceOf([`"${names[name]}"`, ...rest]) };
}

/** No place has this offset, so in it a time of day is told from every time that gives its own. */
const NO_ZONE = '+00:01';

function toEntry(
  row: Row,
  article: Article | undefined,
  channel: Channel,
  { dateOrder, undated, onDisk }: Pick<RawRow, 'dateOrder' | 'undated' | 'onDisk'>,
  complaints: Finding[],
): Omit<Entry, 'origin'> {
  const { id, at, plannedFor, reserve, publishedAt: published, replaces, ...fields } = row;
  // Checksums know an article by its text alone, wherever it lies and whatever lies beside it.
  const markdown = article && {
    frontMatter: article.markdown.frontMatter,
    extension: article.markdown.extension,
  };
  function readIn(timezone: string, complaints: Finding[] = []) {
    const context = { timezone, plannedFor: channel.plannedFor, dateOrder };
    return {
      content: { ...readContent(fields, context, complaints), markdown },
      placement: readPlacement({ at, plannedFor, reserve }, context, complaints),
      publishedAt: readTime('publishedAt', published, context, complaints)?.at,
    };
  }
  const read = readIn(channel.timezone, complaints);
  function checksumWith(name: string, timezone: string, leftOut: Partial<Content> = {}): string {
    const { content, placement, publishedAt } = timezone === channel.timezone ? read : readIn(timezone);
    // An article's series is in its front matter already, and files were imported before it was read from there.
    const series = article ? undefined : content.series;
    return checksumOf({ channel: name, ...content, series, ...leftOut, ...placement, publishedAt });
  }
  const { content, placement, publishedAt } = read;
  if (content.repeat && at === undefined) complaints.push(NO_FIRST_TIME);
  const { text, images, video, thread, quote, replyTo, repost } = content;
  const identity = {
    channel: channel.name,
    text,
    images,
    video,
    thread,
    quote,
    replyTo,
    repost,
    publishedAt,
  };
  const { content: words, ...times } = readIn(NO_ZONE);
  const mustBeDated = !undated && !article?.draft;
  const context = { timezone: channel.timezone, dateOrder };
  const { dated, notBefore } = readDates(article?.dates ?? [], context, mustBeDated ? complaints : undefined);
  return {
    ...read,
    content: article ? { ...content, markdown: { ...article.markdown, notBefore } } : content,
    id: id ?? checksumOf({ ...identity, at: placement.at, plannedFor: placement.plannedFor }).slice(0, 12),
    givenId: id,
    channel,
    replaces,
    article: article && { dated, draft: article.draft, fullPath: onDisk?.fullPath },
    checksum: checksumWith(channel.name, channel.timezone),
    checksumIn: (name, timezone) => checksumWith(name, timezone, NO_TIMING),
    written: { content: checksumOf(words).slice(0, 16), placement: checksumOf(times).slice(0, 12) },
  };
}

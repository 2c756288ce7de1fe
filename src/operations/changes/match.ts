import pMap from 'p-map';
import * as z from 'zod';
import { checksumOf } from '../../domain/checksum.ts';
import { type Item, isUnsent } from '../../domain/items/item.ts';
import { keyOfWritten } from '../../domain/items/provenance.ts';
import { NO_TIMING } from '../../domain/items/timing.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { HOUR } from '../../domain/time.ts';
import type { Entry } from '../../intake/entry.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { readItem } from '../../store/rows/items.ts';
import { WHOLE } from '../../store/rows/queue/snapshot.ts';
import { asItsRowSees } from '../recurring/rows.ts';
import { goesOutOtherwise } from './article-again.ts';
import type { Batch } from './batch.ts';

/** Which item a row is. */
export interface Match {
  /** The item's id, which for a row that gives none may differ from the one derived from it. */
  id: string;
  stored?: Item;
  /** The row asks for nothing that has not been done. */
  isIn?: boolean;
}

export const updatingShape = {
  update: z.boolean().default(false).describe('Let a row replace the unsent item that has its id.'),
  as: z
    .enum(['history', 'new'])
    .optional()
    .describe('Whether articles with a past date have been published.'),
};

export type Updating = z.input<z.ZodObject<typeof updatingShape>>;

const READS_AT_ONCE = 32;
/** The same row this soon after, while its item is unsent, is taken for a retry of the request. */
const RETRIES_WITHIN = HOUR;

/** Which of an item's rows, if either, an entry is equal to. */
export function formOf(item: Item, entry: Entry): 'last' | 'first' | undefined {
  const { importedAs, row, channel } = item;
  if (channel !== entry.channel.name) return undefined;
  const written = keyOfWritten(entry.written);
  if (importedAs.at(-1) === entry.checksum) return 'last';
  if (row && keyOfWritten(row.last) === written) return 'last';
  const isFirst = importedAs[0] === entry.checksum || (row?.first && keyOfWritten(row.first) === written);
  return isFirst || isOnlyRetimed(item, entry) ? 'first' : undefined;
}

/** Whether a row has only gained a category, say, which format 1 passed over and a published item does not need. */
export function isOnlyRetimed({ row, importedAs, channel, state, content }: Item, entry: Entry): boolean {
  if (!row) return importedAs.includes(entry.checksumIn(channel, entry.channel.timezone));
  if (state !== 'published' || row.last.placement !== entry.written.placement) return false;
  return checksumOf({ ...content, ...NO_TIMING }) === checksumOf({ ...entry.content, ...NO_TIMING });
}

/**
 * A row may make its published item evergreen, or recur. That replaces nothing, and so needs no `update`. A rule that
 * format 1 passed over, in another tool's file, is not started by an upgrade.
 */
export function gainsOccurrences(stored: Item, entry: Entry): boolean {
  const { evergreen, repeat } = entry.content;
  const asks = evergreen !== undefined || (repeat !== undefined && stored.row !== undefined);
  return stored.state === 'published' && asks && formOf(stored, entry) === 'first';
}

/** With `update`, a row that was seen before still counts if it takes an unsent item back, or makes it history. */
export function matchTo(
  stored: Item,
  entry: Entry,
  { update, as }: Updating,
  form = formOf(stored, entry),
): Match {
  const counts =
    form === 'first' || (as === 'history' && !entry.article?.draft && stored.publishedAt === undefined);
  const isUpdate = (update && stored.state !== 'published' && counts) || gainsOccurrences(stored, entry);
  const isOtherwise = as !== 'history' && goesOutOtherwise(entry, stored, update);
  return { id: stored.id, stored, isIn: form !== undefined && !isUpdate && !isOtherwise };
}

export const matchById = ({ work }: Batch, entries: Entry[], updating: Updating = {}): Promise<Match[]> =>
  pMap(
    entries,
    async (entry) => {
      const stored = await readItem(work.tx, entry.id);
      return stored ? matchTo(await asItsRowSees(work.tx, stored), entry, updating) : { id: entry.id };
    },
    { concurrency: READS_AT_ONCE },
  );

/** For `add`. A row with no id is a new wish, which the gates answer, unless it is a retry or asks for an update. */
export async function matchWishes(batch: Batch, entries: Entry[], updating: Updating): Promise<Match[]> {
  const { tx, now } = batch.work;
  const isRecent = (item: Item) => isUnsent(item) && now() - item.added.at < RETRIES_WITHIN;
  // A repeat has an id of its own, so its retry is found by its row. Only a repeat pays for reading the queue.
  const recent = new Map<Channel, Promise<Map<string | undefined, Item>>>();
  async function recentIn(channel: Channel) {
    const { items } = await (await batch.proposalFor(channel)).read(WHOLE);
    return new Map(items.filter(isRecent).map((item) => [item.importedAs.at(-1), item]));
  }
  for (const { channel } of entries) await batch.proposalFor(channel);
  const matches = await matchById(batch, entries, updating);
  return pMap(
    entries,
    async (entry, index) => {
      const match = matches[index] ?? { id: entry.id };
      const { stored, isIn } = match;
      const isHistory = entry.publishedAt !== undefined || updating.as === 'history';
      if (!stored || entry.givenId || isHistory) return match;
      if (updating.update ? isUnsent(stored) : isIn && isRecent(stored)) return match;
      if (!recent.has(entry.channel)) recent.set(entry.channel, recentIn(entry.channel));
      const retried = (await recent.get(entry.channel))?.get(entry.checksum);
      return retried ? matchTo(retried, entry, {}) : { id: await unusedId(tx, entry, now()) };
    },
    { concurrency: READS_AT_ONCE },
  );
}

/** For a row whose derived id belongs to an earlier item. */
export async function unusedId(tx: Transaction, { id }: Entry, now: number): Promise<string> {
  let next = id;
  do next = checksumOf([next, now]).slice(0, id.length);
  while (await readItem(tx, next));
  return next;
}

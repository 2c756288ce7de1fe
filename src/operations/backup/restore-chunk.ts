import { type Item, isPending } from '../../domain/items/item.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { transact, type Work } from '../../runtime/work.ts';
import { channelNamed } from '../../settings/schema.ts';
import { hintRows, saveSiblingHints } from '../../store/rows/history.ts';
import { readItem } from '../../store/rows/items.ts';
import { readBookings, saveBookings } from '../../store/rows/post-nows.ts';
import { restoreEngagement } from './engagement-records.ts';
import { restoreFeed } from './feed-records.ts';
import type { ItemOutcome } from './reconcile.ts';
import type { ExportRecord } from './records.ts';
import { restoreItem } from './restore-item.ts';
import { restoreRecurrence } from './restore-recurrence.ts';
import { restoreSlot } from './restore-slot.ts';

/** Writes what the store lacks of some records, so doing it twice is the same as doing it once. */
export async function restoreChunk(
  runtime: Runtime,
  records: ExportRecord[],
): Promise<Map<ExportRecord, ItemOutcome>> {
  const items = records.flatMap((record) => (record.type === 'item' ? record.item : []));
  const { store, settings } = runtime;
  const hintsOf = (item: Item) => hintRows(item, channelNamed(settings, item.channel), settings.topics);
  await saveSiblingHints(store, items.filter(isPending).flatMap(hintsOf));

  const outcomes = new Map<ExportRecord, ItemOutcome>();
  await transact(runtime, async (work) => {
    await Promise.all(items.map(({ id }) => readItem(work.tx, id)));
    for (const record of records) {
      await (isSmall(record) ? work.commitIfFull() : work.commit());
      const outcome = await restoreRecord(work, record);
      // After a conflict the chunk starts again, and then finds in the store what it wrote itself.
      if (outcome.kind !== 'kept' || !outcomes.has(record)) outcomes.set(record, outcome);
    }
  });
  return outcomes;
}

/** Any other record starts a commit of its own, so that only a very long trail is ever written in parts. */
const isSmall = (record: ExportRecord): boolean =>
  record.type === 'booking' ||
  (record.type === 'item' && record.trail.length === 0 && !record.heldBy && !record.item.content.covers);

async function restoreRecord(work: Work, record: ExportRecord): Promise<ItemOutcome> {
  if (record.type === 'item') return restoreItem(work, record);
  if (record.type === 'slot' && (await restoreSlot(work, record))) return { kind: 'restored', slot: true };
  if (record.type === 'recurrence') await restoreRecurrence(work, record.channel, record.recurrence);
  if (record.type === 'engagement') await restoreEngagement(work, record);
  if (record.type === 'feed') await restoreFeed(work, record);
  if (record.type === 'booking') {
    const booked = await readBookings(work.tx, record.allowance);
    const all = [...new Set([...booked, ...record.slotIds])];
    if (all.length > booked.length) saveBookings(work.tx, record.allowance, all);
  }
  return { kind: 'kept' };
}

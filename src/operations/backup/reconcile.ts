import { isDeepStrictEqual } from 'node:util';
import type { Item, ItemMove } from '../../domain/items/item.ts';
import { finding } from '../../domain/problems/finding.ts';
import { tellSlot } from '../../domain/slot-run/selection.ts';
import { storedLedger } from '../../runtime/stored-ledger.ts';
import type { Work } from '../../runtime/work.ts';
import { channelNamed } from '../../settings/schema.ts';
import { readSendLock } from '../../store/rows/channels.ts';
import { readItem, saveItem } from '../../store/rows/items.ts';
import { readSlot, saveSlot } from '../../store/rows/slots.ts';
import { cancelledWith, markUnpublished, returnToStop } from '../unpublish/mark.ts';
import type { ItemRecord } from './records.ts';
import { restorable, writeSlotTrail } from './restore-slot.ts';

export interface ItemOutcome {
  kind: 'restored' | 'kept' | 'clash' | 'published';
  /** Whether its slot was restored with it. */
  slot?: boolean;
  warning?: string;
}

/** An edit on either side leaves the checksum of the row that it first came from. */
const isSameItem = (a: Item, b: Item): boolean =>
  a.channel === b.channel &&
  ((a.origin && a.origin.id === b.origin?.id) ||
    a.importedAs.some((checksum) => b.importedAs.includes(checksum)) ||
    isDeepStrictEqual(a.content, b.content));

/** The store's item stands. All that an export can add to it is the news that it has been published, or unpublished. */
export async function reconcile(work: Work, stored: Item, record: ItemRecord): Promise<ItemOutcome> {
  const outcome = await reconcilePublishing(work, stored, record);
  const { unpublished } = record.item;
  const item = unpublished && outcome.kind !== 'clash' && (await readItem(work.tx, stored.id));
  if (item && item.state === 'published' && !item.unpublished) {
    markUnpublished(work, item, unpublished, finding('unpublished', 'Unpublished, according to an export.'));
    const coming = await returnToStop(work.tx, item);
    if (coming && !(await isBeingSent(work, coming))) await moveWithSlot(work, coming, cancelledWith(item));
  }
  return outcome;
}

async function reconcilePublishing(
  work: Work,
  stored: Item,
  { item, heldBy }: ItemRecord,
): Promise<ItemOutcome> {
  if (!isSameItem(stored, item)) {
    work.remember(item);
    const warning = `The store has other content under this id, so the export's ${item.state} item is left out.`;
    return { kind: 'clash', warning };
  }
  if (stored.state === 'published') return completeRecord(work, stored, { item, heldBy });
  if (item.state !== 'published') {
    // It was imported again, and if it has gone out since the export, then it was under the older key.
    if (item.recordKey < stored.recordKey && stored.state !== 'claimed') {
      work.moveItem(stored, {
        set: { recordKey: item.recordKey },
        code: 'rekeyed',
        message: 'Given the record key that an export has for it.',
      });
    }
    const warning = `It changed later in the export, where it is ${item.state}. The store's ${stored.state} item stands.`;
    return { kind: 'kept', warning: item.seq > stored.seq ? warning : undefined };
  }
  if (await isBeingSent(work, stored)) {
    return { kind: 'kept', warning: 'The export has it as published, but a send of it has begun here.' };
  }
  const story = await restorable(work, heldBy);
  if (story) await writeSlotTrail(work, story);
  const set = { publishedAt: item.publishedAt, uri: item.uri, posts: item.posts };
  await markPublished(work, stored, {
    set,
    slotId: story?.slot.id,
    code: 'restored',
    message: 'Published, according to an export.',
  });
  if (story) saveSlot(work.tx, story.slot);
  // What went out may have been another version of the text.
  work.remember(item);
  return { kind: 'published', slot: Boolean(story) };
}

/** An item that was only found at the destination gains, from a later export, the slot and the text that it went out with. */
async function completeRecord(
  work: Work,
  stored: Item,
  { item, heldBy }: Pick<ItemRecord, 'item' | 'heldBy'>,
): Promise<ItemOutcome> {
  const story = item.state === 'published' && !stored.slotId && (await restorable(work, heldBy));
  if (!story) return { kind: 'kept' };
  await writeSlotTrail(work, story);
  const { content, images, publishedAt, uri, posts, slotId } = item;
  const seq = stored.seq + 1;
  const event = {
    seq,
    at: work.now(),
    from: stored.state,
    to: stored.state,
    slotId,
    code: 'restored',
    message: 'Its slot is known from an export.',
  };
  saveItem(work.tx, stored, { ...stored, content, images, publishedAt, uri, posts, slotId, seq }, event);
  saveSlot(work.tx, story.slot);
  work.remember(item);
  return { kind: 'kept', slot: true };
}

export const isBeingSent = async ({ tx }: Work, item: Item): Promise<boolean> =>
  item.state === 'claimed' && (await readSendLock(tx, item.channel))?.itemId === item.id;

export const markPublished = (work: Work, item: Item, how: ItemMove): Promise<Item> =>
  moveWithSlot(work, item, { ...how, to: 'published' });

async function moveWithSlot(work: Work, item: Item, move: ItemMove): Promise<Item> {
  const slot = item.state === 'claimed' && (await readSlot(work.tx, item.slotId ?? ''));
  if (slot)
    await tellSlot(
      await storedLedger(work, channelNamed(work.runtime.settings, item.channel)),
      slot,
      item,
      move,
    );
  return work.moveItem(item, move);
}

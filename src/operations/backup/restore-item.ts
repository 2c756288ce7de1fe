import { generateKeyBetween } from 'fractional-indexing';
import { placeOf } from '../../destinations/index.ts';
import { change, type Item, type ItemMove, isPending } from '../../domain/items/item.ts';
import { slotId } from '../../domain/slot-run/slot.ts';
import { rfc3339 } from '../../domain/time.ts';
import type { Work } from '../../runtime/work.ts';
import { readSendLock, readTail, saveSendLock, saveTail } from '../../store/rows/channels.ts';
import { readItem, readPinned, restoreItemEvent } from '../../store/rows/items.ts';
import { readSlot, saveSlot } from '../../store/rows/slots.ts';
import { type ItemOutcome, reconcile } from './reconcile.ts';
import type { ItemRecord } from './records.ts';
import { isVacant, restorable, withMove, writeSlotTrail } from './restore-slot.ts';

export async function restoreItem(work: Work, record: ItemRecord): Promise<ItemOutcome> {
  const stored = await readItem(work.tx, record.item.id);
  if (stored) return reconcile(work, stored, record);

  const doubt = await restorableDoubt(work, record);
  const story = doubt?.story ?? (record.send ? undefined : await restorable(work, record.heldBy));
  const move = doubt ? undefined : await moveOnArrival(work, record);
  const [item, event] = move ? change(record.item, move, work.now()) : [record.item];

  if (story) await writeSlotTrail(work, story);
  for (const entry of event ? [...record.trail, event] : record.trail) {
    restoreItemEvent(work.tx, item, entry);
    await work.commitIfFull();
  }
  work.createItem({ ...item, rank: await takePlace(work, item), slotId: story && item.slotId });
  if (story) saveSlot(work.tx, story.slot);
  if (doubt) saveSendLock(work.tx, item.channel, doubt.lock);
  return {
    kind: 'restored',
    slot: Boolean(story),
    warning: move?.to === 'held' ? `Held. ${move.message}` : undefined,
  };
}

/** A send in doubt comes back as an unconfirmed slot, which the keeper settles and nothing ever retries. */
async function restorableDoubt(work: Work, { item, heldBy, send }: ItemRecord) {
  const target = work.runtime.settings.channels.get(item.channel)?.destination;
  if (!send || !heldBy || !target || placeOf(target) !== send.place) return undefined;
  if ((await readSendLock(work.tx, item.channel)) || !(await isVacant(work, heldBy.slot))) return undefined;
  const { slot } = heldBy;
  const message = `At the export it was not known whether ${item.id} had gone out.`;
  const trouble = slot.trouble ?? { count: 1, cause: 'destination_down', message };
  const move = {
    to: 'unconfirmed',
    set: { trouble },
    itemId: item.id,
    code: 'unconfirmed',
    message,
  } as const;
  return {
    story: slot.state === 'unconfirmed' ? heldBy : withMove(heldBy, move, work),
    lock: { slotId: slot.id, itemId: item.id, target, payload: null, attempts: send.attempts },
  };
}

async function moveOnArrival(work: Work, { item, send }: ItemRecord): Promise<ItemMove | undefined> {
  if (!isPending(item)) return undefined;
  const obstacle = send
    ? `Its send to ${send.place} was in doubt at the export, and cannot be settled from here. Look there, then release or cancel it.`
    : await pinObstacle(work, item);
  if (obstacle) return { to: 'held', code: 'not_restorable', message: obstacle };
  if (item.state === 'queued') return undefined;
  return {
    to: 'queued',
    slotId: item.slotId,
    code: 'put_back',
    message: 'Put back by a restore: its send had not begun at the export.',
  };
}

/** A pin left in the past would get a slot, only for that slot to be recorded as missed. */
async function pinObstacle(
  { tx, now }: Work,
  { channel, placement: { at } }: Item,
): Promise<string | undefined> {
  if (at === undefined) return undefined;
  const lost = (why: string) =>
    `It was pinned to ${rfc3339(at)}, which ${why} at the restore. Move it, then release it.`;
  if (at <= now()) return lost('had passed');
  const rival = await readPinned(tx, channel, at);
  if (rival) return lost(`${rival.id} had`);
  const slot = await readSlot(tx, slotId(channel, at));
  return slot && slot.state !== 'scheduled' ? lost('had opened') : undefined;
}

/** Unsent items arrive in the order of their ranks, and keep that order behind whatever the store holds. */
async function takePlace({ tx }: Work, item: Item): Promise<string> {
  const tail = await readTail(tx, item.channel);
  const waits = item.state !== 'published';
  const rank = waits && item.rank <= (tail.rank ?? '') ? generateKeyBetween(tail.rank, undefined) : item.rank;
  const recordKey = item.recordKey > (tail.recordKey ?? '') ? item.recordKey : tail.recordKey;
  saveTail(tx, item.channel, { rank: waits ? rank : tail.rank, recordKey });
  return rank;
}

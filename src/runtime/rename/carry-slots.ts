import { itemIn, slotIn } from '../../domain/schedule/rename.ts';
import { executionName, isFinal, type Slot, slotId } from '../../domain/slot-run/slot.ts';
import { SECOND } from '../../domain/time.ts';
import { bumpRevision, readSendLock, saveSendLock } from '../../store/rows/channels.ts';
import { readItem, replaceItem } from '../../store/rows/items.ts';
import { slotsOf } from '../../store/rows/partitions.ts';
import {
  deleteSlot,
  deleteSlotEvent,
  guardSlot,
  readSlot,
  readSlotTrail,
  restoreSlotEvent,
  saveSlot,
} from '../../store/rows/slots.ts';
import type { Work } from '../work.ts';
import { inPages, type Rename } from './page.ts';

/** A trail that is longer than this is copied ahead of its slot, and its original is deleted afterwards. */
const SHORT_TRAIL = 8;

/** Each slot moves in one commit with its item and its send lock, so a send in doubt is settled as it would have been. */
export async function carrySlots(rename: Rename): Promise<void> {
  await inPages(rename.runtime, slotsOf(rename.from), async (work, rows) => {
    for (const { data } of rows) {
      const slot = await readSlot(work.tx, (data as Slot).id);
      if (!slot) continue;
      await (slot.seq > SHORT_TRAIL ? work.commit() : work.commitIfFull());
      const moved = await placeFor(work, slot, rename.to.name);
      if (moved === 'stays') continue;
      if (moved === 'dropped') deleteSlot(work.tx, slot);
      else await carrySlot(work, slot, moved);
      if (isFinal(slot)) continue;
      await work.commit();
      await moveTimer(rename, slot, moved === 'dropped' ? undefined : moved);
    }
  });
}

/**
 * The slot under the new name. If the channel ran under that name before the settings gave `formerly`, it may have
 * a slot at the same time, or a send of its own in doubt. A slot that is under way then stays, and ends as skipped.
 */
async function placeFor({ tx }: Work, slot: Slot, channel: string): Promise<Slot | 'stays' | 'dropped'> {
  const rival = await readSlot(tx, slotId(channel, slot.at));
  if (rival && slot.state === 'scheduled') return 'dropped';
  if (rival && (rival.state !== 'scheduled' || slot.reason === 'channel_removed')) {
    if (!isFinal(slot)) return 'stays';
    // A time names one slot, and neither story may be lost, so this one is filed under the free second before.
    let at = slot.at - SECOND;
    while (await readSlot(tx, slotId(channel, at))) at -= SECOND;
    return slotIn(channel, slot, at);
  }
  if (isFinal(slot)) return slotIn(channel, slot);
  if ((await readSendLock(tx, slot.channel))?.slotId === slot.id && (await readSendLock(tx, channel)))
    return 'stays';
  // After a rename that is taken back, the name of its first execution would have been used.
  const hasRun = slot.state !== 'scheduled' || slot.resting;
  return { ...slotIn(channel, slot), restarts: slot.restarts + (hasRun ? 1 : 0) };
}

async function carrySlot(work: Work, slot: Slot, moved: Slot): Promise<void> {
  const { tx } = work;
  const trail = (await readSlotTrail(tx, slot.id)).slice(0, slot.seq);
  const unopened = await readSlot(tx, moved.id);
  if (unopened) deleteSlot(tx, unopened);
  for (const event of trail) {
    guardSlot(tx, slot);
    restoreSlotEvent(tx, moved, event);
    if (slot.seq > SHORT_TRAIL) await work.commitIfFull();
  }
  saveSlot(tx, moved);
  deleteSlot(tx, { ...slot, seq: 0 });
  for (const { channel } of [slot, moved]) bumpRevision(tx, channel);

  const item = slot.itemId === undefined ? undefined : await readItem(tx, slot.itemId);
  if (item?.slotId === slot.id) replaceItem(tx, item, { ...itemIn(moved.channel, item), slotId: moved.id });
  const lock = isFinal(slot) ? undefined : await readSendLock(tx, slot.channel);
  if (lock?.slotId === slot.id) {
    saveSendLock(tx, slot.channel, undefined);
    saveSendLock(tx, moved.channel, { ...lock, slotId: moved.id });
  }
  for (const event of trail) {
    deleteSlotEvent(tx, slot, event);
    if (slot.seq > SHORT_TRAIL) await work.commitIfFull();
  }
}

/** The old execution finds its slot gone, and ends. If the new timer is not set, the keeper makes that good. */
async function moveTimer({ runtime, to }: Rename, slot: Slot, moved: Slot | undefined): Promise<void> {
  const { timers, clock, observer } = runtime;
  try {
    if (moved && moved.state !== 'unconfirmed') {
      const at = Math.max(clock.now(), moved.at - to.lead);
      await timers.set({ name: executionName(moved), slotId: moved.id, at });
    }
    await timers.clear(executionName(slot));
  } catch (error) {
    observer.error(`The timer of ${slot.id} is left to the keeper.`, error);
  }
}

import type { Item } from '../../domain/items/item.ts';
import type { Notice } from '../../domain/notices/notice.ts';
import { finding } from '../../domain/problems/finding.ts';
import { itemIn, slotIdIn } from '../../domain/schedule/rename.ts';
import { parseSlotId } from '../../domain/slot-run/slot.ts';
import { bumpHistory, readStaleAfter, saveStaleAfter } from '../../store/rows/history.ts';
import { listing, readItem, readPinned, replaceItem } from '../../store/rows/items.ts';
import { deleteNotice, saveNotice } from '../../store/rows/outbox.ts';
import { outboxOf, PLAIN_PARTITIONS } from '../../store/rows/partitions.ts';
import { deleteBookings, listBookings, readBookings, saveBookings } from '../../store/rows/post-nows.ts';
import { transact, type Work } from '../work.ts';
import { inPages, type Rename } from './page.ts';

/** The items that no slot holds. They keep their ranks, and so their order. */
export const carryItems = ({ runtime, from, to }: Rename) =>
  inPages(runtime, listing(from), async (work, rows) => {
    const items = await Promise.all(rows.map(({ data }) => readItem(work.tx, (data as Item).id)));
    for (const item of items) {
      if (item?.channel !== from || item.slotId !== undefined) continue;
      await work.commitIfFull();
      const leaving = await holdIfPinTaken(work, item, to.name);
      replaceItem(work.tx, leaving, itemIn(to.name, leaving));
    }
  });

async function holdIfPinTaken(work: Work, item: Item, channel: string): Promise<Item> {
  const { at } = item.placement;
  const rival = item.state === 'queued' && at !== undefined && (await readPinned(work.tx, channel, at));
  if (!rival) return item;
  const words = `Its channel was renamed ${channel}, where ${rival.id} is pinned to the same time. Move it, then release it.`;
  return work.moveItem(item, { to: 'held', ...finding('pin_taken', words, { other: { id: rival.id } }) });
}

/** What the gates know of the published pieces, and the notices that have yet to be delivered. */
export async function carryHistory({ runtime, from, to }: Rename): Promise<void> {
  await transact(runtime, async ({ tx }) => {
    if ((await readStaleAfter(tx, from)) === undefined) return;
    await readStaleAfter(tx, to.name);
    saveStaleAfter(tx, to.name, '');
  });
  for (const partitionOf of PLAIN_PARTITIONS) {
    await inPages(runtime, partitionOf(from), async ({ tx }, rows) => {
      for (const { sk, data } of rows) {
        tx.overwrite({ ...partitionOf(to.name), sk }, data);
        tx.delete({ ...partitionOf(from), sk });
      }
      if (rows.length > 0) await bumpHistory(tx, to.name);
    });
  }
  await inPages(runtime, outboxOf(from), async ({ tx }, rows) => {
    for (const notice of rows.map(({ data }) => data as Notice)) {
      deleteNotice(tx, notice);
      saveNotice(tx, {
        ...notice,
        channel: to.name,
        slotId: notice.slotId && slotIdIn(to.name, notice.slotId),
      });
    }
  });
}

/** A rename gives no session a second post-now, and no channel a fresh daily cap. */
export const carryBookings = ({ runtime, from, to }: Rename) =>
  transact(runtime, async (work) => {
    const { tx } = work;
    const isOld = (id: string) => parseSlotId(id)?.channel === from;
    for (const { allowance, slotIds } of await listBookings(runtime.store)) {
      if (!slotIds.some(isOld)) continue;
      await work.commitIfFull();
      const moved = (await readBookings(tx, allowance)).map((id) => (isOld(id) ? slotIdIn(to.name, id) : id));
      deleteBookings(tx, allowance);
      const successor = 'channel' in allowance ? { ...allowance, channel: to.name } : allowance;
      saveBookings(tx, successor, [...new Set([...(await readBookings(tx, successor)), ...moved])]);
    }
  });

import * as z from 'zod';
import type { ItemEvent } from '../../domain/items/item.ts';
import type { SlotEvent } from '../../domain/slot-run/slot.ts';
import { rfc3339 } from '../../domain/time.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readItem, readItemTrail } from '../../store/rows/items.ts';
import { readSlot, readSlotTrail } from '../../store/rows/slots.ts';
import { query } from '../operation.ts';
import { couldBeId, NotFound } from '../scope.ts';
import { itemView, slotView } from '../views.ts';

const eventView = (event: (SlotEvent | ItemEvent) & { slotId?: string; itemId?: string }) => ({
  seq: event.seq,
  at: rfc3339(event.at),
  by: event.by ?? null,
  from: event.from ?? null,
  to: event.to,
  slotId: event.slotId ?? null,
  itemId: event.itemId ?? null,
  check: event.check ?? null,
  reason: event.reason,
});

/** The story of a slot or of an item. */
export const trail = query(
  z.strictObject({ id: z.string().describe("A slot's or an item's id.") }),
  async ({ store, settings }, { id }) => {
    const tx = new Transaction(store);
    const slot = couldBeId(id) && (await readSlot(tx, id));
    if (slot) {
      const events = await readSlotTrail(tx, id);
      return {
        slot: slotView(slot),
        item: null,
        events: events.map((event) => eventView({ ...event, slotId: id })),
      };
    }
    const item = couldBeId(id) && (await readItem(tx, id));
    if (item) {
      const events = await readItemTrail(tx, item);
      return {
        slot: null,
        item: itemView(item, settings),
        events: events.map((event) => eventView({ ...event, itemId: id })),
      };
    }
    const advice =
      '`slotline slots` and `slotline queue` list the ids; a slot has a trail from two days before its time.';
    throw new NotFound(`No slot or item is stored as "${id}". ${advice}`);
  },
);

import * as z from 'zod';
import { ITEM_STATES, type ItemEvent } from '../../domain/items/item.ts';
import { SLOT_STATES, type SlotEvent } from '../../domain/slot-run/slot.ts';
import { rfc3339 } from '../../domain/time.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readItem, readItemTrail } from '../../store/rows/items.ts';
import { readSlot, readSlotTrail } from '../../store/rows/slots.ts';
import { defineOperation } from '../operation.ts';
import { couldBeId, NotFound } from '../scope.ts';
import { itemSchema, itemView, maybeText, slotSchema, slotView, time } from '../views.ts';

const state = z.enum([...SLOT_STATES, ...ITEM_STATES]);

const eventSchema = z.object({
  seq: z.number(),
  at: time,
  by: maybeText,
  from: state.nullable(),
  to: state,
  slotId: maybeText,
  itemId: maybeText,
  check: maybeText,
  reason: z.string(),
});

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

export const trail = defineOperation(
  {
    name: 'trail',
    summary: "Tell a slot's or an item's story.",
    details:
      'It has each change of state, who made it, and which check refused what. For an item it also gives the whole content.',
    scope: 'read',
    input: { id: z.string().describe("A slot's or an item's id.") },
    output: { slot: slotSchema.nullable(), item: itemSchema.nullable(), events: z.array(eventSchema) },
    paged: 'events',
  },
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

import * as z from 'zod';
import type { Objection } from '../../domain/gates/gate.ts';
import { gateNamed } from '../../domain/gates/index.ts';
import { ITEM_STATES, type ItemEvent } from '../../domain/items/item.ts';
import type { Face } from '../../domain/problems/faces.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import { SLOT_STATES, type SlotEvent } from '../../domain/slot-run/slot.ts';
import { rfc3339 } from '../../domain/time.ts';
import { presentSlotId } from '../../settings/formerly.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readItem, readItemTrail } from '../../store/rows/items.ts';
import { readSlot, readSlotTrail } from '../../store/rows/slots.ts';
import { defineOperation } from '../operation.ts';
import { unmadeOccurrence } from '../recurring/unmade.ts';
import { couldBeId, NotFound } from '../scope.ts';
import {
  itemSchema,
  itemView,
  maybeText,
  reasonSchema,
  reasonView,
  slotSchema,
  slotView,
  time,
} from '../views.ts';

const state = z.enum([...SLOT_STATES, ...ITEM_STATES]);

const eventSchema = z.object({
  seq: z.number(),
  at: time,
  by: maybeText,
  from: state.nullable(),
  to: state,
  slotId: maybeText,
  itemId: maybeText,
  ...reasonSchema.shape,
  objection: reasonSchema
    .extend({
      waits: z.boolean().describe('The item was only passed over, and is still queued.'),
      title: z.string().describe('What it was found to be, such as "too old".'),
    })
    .nullable()
    .describe('What a gate or the destination had against the item, if that led to this entry.'),
  count: z.number().nullable().describe('How many candidates it stands for, that are not listed.'),
});

const objectionView = (objection: Objection, face: Face | undefined) => ({
  ...reasonView(objection, face),
  waits: objection.action === 'wait',
  title: gateNamed(objection.check)?.title ?? `rejected by the ${objection.check}`,
});

type Entry = (SlotEvent | ItemEvent) &
  Pick<SlotEvent, 'itemId' | 'objection' | 'count'> & { slotId?: string };

const eventView = (event: Entry, face: Face | undefined) => ({
  seq: event.seq,
  at: rfc3339(event.at),
  by: event.by ?? null,
  from: event.from ?? null,
  to: event.to,
  slotId: event.slotId ?? null,
  itemId: event.itemId ?? null,
  ...reasonView(event, face),
  objection: event.objection ? objectionView(event.objection, face) : null,
  count: event.count ?? null,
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
  async (runtime, input) => {
    // Old notices and trails name a renamed channel's slots as they were then.
    const id = presentSlotId(runtime.settings.channels, input.id);
    const { store, face } = runtime;
    const tx = new Transaction(store);
    const slot = couldBeId(id) && (await readSlot(tx, id));
    if (slot) {
      const events = await readSlotTrail(tx, id);
      return {
        slot: slotView(slot, face),
        item: null,
        events: events.map((event) => eventView({ ...event, slotId: id }, face)),
      };
    }
    const item = couldBeId(id) && (await readItem(tx, id));
    if (item) {
      const events = await readItemTrail(tx, item);
      return {
        slot: null,
        item: itemView(item, runtime),
        events: events.map((event) => eventView({ ...event, itemId: id }, face)),
      };
    }
    const unmade = await unmadeOccurrence(runtime, tx, id);
    if (unmade) return { slot: null, item: itemView(unmade.item, runtime), events: [] };
    throw new NotFound(say`No slot or item is stored as "${id}". ${remedy('list_trails')}`);
  },
);

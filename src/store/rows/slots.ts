import { isFinal, parseSlotId, type Slot, type SlotEvent } from '../../domain/slot-run/slot.ts';
import { type Instant, sortable } from '../../domain/time.ts';
import { pagesOf } from '../engine/pages.ts';
import type { Key, Store } from '../engine/port.ts';
import type { Transaction } from '../engine/transaction.ts';
import { bumpRevision } from './channels.ts';

type SlotName = Pick<Slot, 'channel' | 'at'>;

const keyIn = (partition: string, { channel, at }: SlotName): Key => ({
  table: 'slots',
  pk: `${partition}#${channel}`,
  sk: sortable(at),
});

const slotKey = (slot: SlotName): Key => keyIn('slots', slot);

/** Until it is final a slot has a copy here, so the keeper never reads past slots to find its work. */
export const unfinishedKey = (slot: SlotName): Key => keyIn('unfinished', slot);

export const trailOf = (slotId: string) => ({ table: 'slots', pk: `trail#${slotId}` }) as const;

const eventKey = (slot: Slot, seq: number): Key => ({
  ...trailOf(slot.id),
  sk: String(seq).padStart(6, '0'),
});

export async function readSlot(tx: Transaction, id: string): Promise<Slot | undefined> {
  const name = parseSlotId(id);
  return name && tx.get<Slot>(slotKey(name));
}

const within = (partition: string, channel: string, since?: Instant, until?: Instant) =>
  ({
    table: 'slots',
    pk: `${partition}#${channel}`,
    from: since === undefined ? undefined : sortable(since),
    to: until === undefined ? undefined : sortable(until),
  }) as const;

export const listSlots = (tx: Transaction, channel: string, since?: Instant, until?: Instant) =>
  tx.query<Slot>(within('slots', channel, since, until), slotKey);

export const listUnfinished = (tx: Transaction, channel: string, until?: Instant) =>
  tx.query<Slot>(within('unfinished', channel, undefined, until), slotKey);

export function saveSlot(tx: Transaction, slot: Slot, event?: SlotEvent): void {
  tx.put(slotKey(slot), slot);
  if (isFinal(slot)) tx.delete(unfinishedKey(slot));
  else tx.overwrite(unfinishedKey(slot), slot);
  if (event) tx.put(eventKey(slot, event.seq), event);
  if (event?.from && event.from !== event.to) bumpRevision(tx, slot.channel);
}

/** Only for a slot that never opened, and so has no story to keep. */
export function deleteSlot(tx: Transaction, slot: Slot): void {
  tx.delete(slotKey(slot));
  tx.delete(unfinishedKey(slot));
  for (let seq = 1; seq <= slot.seq; seq++) tx.delete(eventKey(slot, seq));
}

export const guardSlot = (tx: Transaction, slot: Slot): void => tx.guard(slotKey(slot));

export const deleteSlotEvent = (tx: Transaction, slot: Slot, { seq }: SlotEvent): void =>
  tx.delete(eventKey(slot, seq));

export const readSlotTrail = (tx: Transaction, slotId: string) => tx.query<SlotEvent>(trailOf(slotId));

export const pagesOfSlots = (store: Store, channel: string) => pagesOf<Slot>(store, within('slots', channel));

/** For a slot that was found absent and is about to be restored: a long trail has to go in ahead of it. */
export function restoreSlotEvent(tx: Transaction, slot: Slot, event: SlotEvent): void {
  guardSlot(tx, slot);
  tx.overwrite(eventKey(slot, event.seq), event);
}

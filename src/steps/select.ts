import { isPaused } from '../domain/schedule/channel.ts';
import { hasStock } from '../domain/slot-run/pool.ts';
import { choose, isChoosing } from '../domain/slot-run/selection.ts';
import { parseSlotId, type Slot } from '../domain/slot-run/slot.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { type StoredLedger, withSlot } from '../runtime/stored-ledger.ts';
import { Transaction } from '../store/engine/transaction.ts';
import { listUnfinished } from '../store/rows/slots.ts';
import { nextStep, type Step } from './next-step.ts';
import { closeOverdue } from './overdue.ts';

/** Opens a slot and claims its first choice, or searches for a substitute. */
export const select: Step = async (runtime, slotId) => {
  await catchUpBefore(runtime, slotId);
  const slot = await withSlot(runtime, slotId, async (ledger, slot) =>
    slot.state !== 'in_flight' && isChoosing(slot, ledger.channel, ledger.now())
      ? choose(ledger, slot)
      : slot,
  );
  return nextStep(runtime, slotId, slot);
};

/** Timers fire in no order. Earlier slots give back or take their items first, so that items keep theirs. */
async function catchUpBefore(runtime: Runtime, slotId: string): Promise<void> {
  const name = parseSlotId(slotId);
  if (!name) return;
  await closeOverdue(runtime, name.channel);
  for (const earlier of await listUnfinished(new Transaction(runtime.store), name.channel, name.at - 1)) {
    if (earlier.resting) await withSlot(runtime, earlier.id, wakeForStock);
    while (await withSlot(runtime, earlier.id, chooseIfDue));
  }
}

const chooseIfDue = async (ledger: StoredLedger, slot: Slot) =>
  isChoosing(slot, ledger.channel, ledger.now()) ? choose(ledger, slot) : undefined;

/** A slot that found no stock, or a pause, would look again only at its time: after a later one had taken its item. */
async function wakeForStock(ledger: StoredLedger, slot: Slot): Promise<void> {
  if (!slot.resting || isPaused(ledger.state) || !(await hasStock(ledger, slot))) return;
  await choose(ledger, { ...slot, resting: undefined });
}

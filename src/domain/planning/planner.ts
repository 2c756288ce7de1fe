import type { Objection } from '../gates/gate.ts';
import type { Item } from '../items/item.ts';
import { isPaused } from '../schedule/channel.ts';
import { timetable } from '../schedule/timetable.ts';
import { forcedEnding, publish } from '../slot-run/outcomes.ts';
import { choose, heldItem, isChoosing } from '../slot-run/selection.ts';
import { isFinal, type Slot } from '../slot-run/slot.ts';
import type { Instant } from '../time.ts';
import { withLabelsPinned } from './pin-policy.ts';
import { type Assumptions, PlanLedger, type Prediction } from './plan-ledger.ts';
import type { Snapshot } from './snapshot.ts';

/** Past the period asked for, the planner looks no further than this many slots for items' send times. */
const SLOTS_PLANNED = 5000;

const EXPECTED = { code: 'expected', message: 'Expected to go out.' };

export interface Plan {
  /** Each coming slot, as it is expected to end. */
  slots: Slot[];
  /** What becomes of each item that some slot reaches. */
  predictions: Map<string, Prediction>;
  /** Why each item that may not go out yet is waiting, as things stand now. */
  waiting: Map<string, Objection>;
  /** Whether it stopped at its reach, so that an item with no prediction may simply lie further ahead. */
  cutShort: boolean;
}

interface PlanOptions {
  until?: Instant;
  /** How many slots to look through, if `until` does not ask for more. */
  reach?: number;
  assume?: Assumptions;
}

/**
 * Which item goes in which slot, and why not the others. It plays the real rules forward on a copy of the
 * ledger, in the order that real time would: each slot opens `lead` before it sends.
 * It covers every slot up to `until`, and goes on while later slots can still find something to send.
 */
export async function plan(
  stored: Snapshot,
  now: Instant,
  { until = now, reach = SLOTS_PLANNED, assume }: PlanOptions = {},
): Promise<Plan> {
  const snapshot = withLabelsPinned(stored, now);
  const { channel } = snapshot;
  const ledger = new PlanLedger(snapshot, now, assume);
  const waiting = await ledger.waiting();
  const opened: Slot[] = [];
  const slots: Slot[] = [];
  const sendUpTo = async (time: Instant) => {
    for (let slot = opened[0]; slot && slot.at <= time; slot = opened[0]) {
      opened.shift();
      slots.push(await send(ledger, slot));
    }
  };

  for (const slot of timetable(channel, snapshot, now)) {
    if (isFinal(slot)) {
      if (slot.at >= now) slots.push(slot);
      continue;
    }
    const opensAt = slot.state === 'scheduled' ? Math.max(now, slot.at - channel.lead) : now;
    await sendUpTo(opensAt);
    if (slot.at > until && slot.seq === 0 && (slots.length >= reach || isSpent(ledger, slots))) break;
    ledger.advanceTo(opensAt);
    opened.push(slot);
    // However long a slot means to wait, it is woken to choose before any later one does.
    for (const [index, each] of opened.entries()) {
      if (!each.checked) opened[index] = await chooseItem(ledger, { ...each, resting: undefined });
    }
  }
  await sendUpTo(Number.POSITIVE_INFINITY);
  return {
    slots: slots.sort((a, b) => a.at - b.at),
    predictions: ledger.predictions,
    waiting,
    cutShort: slots.length >= reach,
  };
}

/** Whether looking further would show nothing but more of the same gaps. */
function isSpent(ledger: PlanLedger, slots: Slot[]): boolean {
  const last = slots.at(-1);
  if (isPaused(ledger.state)) return true;
  return last?.reason === 'no_candidate' && !last.oneOff && !ledger.hasItemsFor(last.at + 1);
}

async function chooseItem(ledger: PlanLedger, from: Slot): Promise<Slot> {
  let slot = from;
  while (isChoosing(slot, ledger.channel, ledger.now())) slot = await choose(ledger, slot);
  return slot;
}

async function send(ledger: PlanLedger, from: Slot): Promise<Slot> {
  ledger.advanceTo(from.at);
  // A send in doubt is taken to have landed: its item is offered to no other slot in the meantime.
  const inDoubt = from.state === 'unconfirmed' || (from.sentAt !== undefined && !forcedEnding(ledger, from));
  // Dispatch asks the gates once more, as the drafting checks do.
  const slot = inDoubt ? from : await chooseItem(ledger, { ...from, checked: undefined });
  if (isFinal(slot)) return slot;
  return publish(ledger, slot, await heldItem(ledger, slot), undefined, EXPECTED);
}

/** When the item is expected to go out, if it is. */
export function predictedAt({ predictions, waiting }: Plan, item: Item): Instant | undefined {
  const prediction = predictions.get(item.id);
  if (prediction) return prediction.state === 'published' ? prediction.at : undefined;
  if (waiting.has(item.id)) return undefined;
  // A pin needs no plan to know its time, however far off that is.
  return item.state === 'queued' ? item.placement.at : undefined;
}

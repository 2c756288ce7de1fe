import type { Objection } from '../gates/gate.ts';
import { type Item, isPending } from '../items/item.ts';
import { categoriesOf, categoryAt } from '../schedule/categories.ts';
import { isPaused } from '../schedule/channel.ts';
import { timetable } from '../schedule/timetable.ts';
import { forcedEnding, publish } from '../slot-run/outcomes.ts';
import { choose, heldItem, isChoosing } from '../slot-run/selection.ts';
import { isFinal, type Slot } from '../slot-run/slot.ts';
import type { Instant } from '../time.ts';
import { estimateTimes } from './estimates.ts';
import { occurrencesToCome, withOccurrences } from './occurrences.ts';
import { withLabelsPinned } from './pin-policy.ts';
import { PlanLedger, type Prediction } from './plan-ledger.ts';
import type { Snapshot } from './snapshot.ts';
import { OutOfSight, pinsKnownUntil } from './unread.ts';

/** Past the period asked for, a plan goes on for this many slots if it can. Later times are estimates. */
export const SLOTS_AT_LEAST = 500;
/** Only an item's time limit takes a plan further than this. */
export const SLOTS_AT_MOST = 5000;

const EXPECTED = { code: 'expected', message: 'Expected to go out.' };

export interface Plan {
  /** Each coming slot, as it is expected to end. */
  slots: Slot[];
  /** What becomes of each item that some slot reaches. */
  predictions: Map<string, Prediction>;
  /** The occurrences that it reaches and that have yet to be made. They have predictions too. */
  foreseen: Map<string, Item>;
  /** Why each item that may not go out yet is waiting, as things stand now. */
  waiting: Map<string, Objection>;
  /** The first slot that it leaves out, if it is cut short. An item with no prediction goes no sooner. */
  cutAt?: Instant;
  /** The likely time of an item that lies further ahead. */
  estimateFor(id: string): Instant | undefined;
}

interface PlanOptions {
  until?: Instant;
  /** How many slots to look through, if `until` does not ask for more. */
  reach?: number;
  /** Items to let through the gates that depend on the send time. */
  assumeInTime?: Set<string>;
  /** Ends the plan once these have their turns, where returns and rules would keep it going. */
  needs?: (item: Item) => boolean;
}

/**
 * Which item goes in which slot, and why not the others. It plays the real rules forward on a copy of the
 * ledger, in the order that real time would: each slot opens `lead` before it sends.
 * It covers every slot up to `until`, and goes on while later slots can still find something to send. It stops
 * sooner if a slot asks for what the snapshot left unread, so all that it predicts, a whole snapshot would too.
 */
export async function plan(
  stored: Snapshot,
  now: Instant,
  { until = now, reach = SLOTS_AT_LEAST, assumeInTime, needs }: PlanOptions = {},
): Promise<Plan> {
  const snapshot = withLabelsPinned(stored, now);
  const { channel } = snapshot;
  const ledger = new PlanLedger(snapshot, now, assumeInTime, await occurrencesToCome(snapshot, now));
  const waiting = await ledger.waiting();
  const lastPin = pinsKnownUntil(snapshot.unread);
  // The front of a long queue may lie far apart, and the empty slots between would be most of the work.
  const least = snapshot.unread.length > 0 ? Math.min(SLOTS_AT_LEAST, 2 * reach) : SLOTS_AT_LEAST;
  const opened: Slot[] = [];
  const slots: Slot[] = [];
  const sendUpTo = async (time: Instant) => {
    for (let slot = opened[0]; slot && slot.at <= time; slot = opened[0]) {
      slots.push(await send(ledger, slot));
      opened.shift();
    }
  };

  const needed = needs && snapshot.unread.length === 0 ? snapshot.items.filter(needs) : undefined;
  const hasAllItNeeds = () => needed && !needed.findLast(({ id }) => !ledger.predictions.has(id));

  /** Gives the time at which it was cut short, if it was. */
  async function play(): Promise<Instant | undefined> {
    for (const slot of withOccurrences(timetable(channel, snapshot, now), ledger, until)) {
      if (slot.at > lastPin) return opened[0]?.at ?? lastPin + 1;
      if (isFinal(slot)) {
        if (slot.at >= now) slots.push(slot);
        continue;
      }
      const opensAt = slot.state === 'scheduled' ? Math.max(now, slot.at - channel.lead) : now;
      await sendUpTo(opensAt);
      if (slot.at > until && slot.seq === 0) {
        if (isSpent(ledger, slots) || hasAllItNeeds()) break;
        if (slots.length >= Math.max(least, reach)) return opened[0]?.at ?? slot.at;
      }
      ledger.advanceTo(opensAt);
      opened.push(slot);
      // However long a slot means to wait, it is woken to choose before any later one does.
      for (const [index, each] of opened.entries()) {
        if (!each.checked) opened[index] = await chooseItem(ledger, { ...each, resting: undefined });
      }
    }
    // A channel with no cadence has run out of the pins that were read.
    if (Number.isFinite(lastPin) && !isPaused(ledger.state)) return opened[0]?.at ?? lastPin + 1;
    await sendUpTo(Number.POSITIVE_INFINITY);
    return undefined;
  }

  const cutAt = await play().catch((error: unknown) => {
    if (error instanceof OutOfSight) return opened[0]?.at;
    throw error;
  });
  const { predictions, foreseen } = ledger;
  let estimates: Map<string, Instant> | undefined;
  return {
    slots: slots.sort((a, b) => a.at - b.at),
    predictions,
    foreseen,
    waiting,
    cutAt,
    estimateFor(id) {
      if (cutAt === undefined || predictions.has(id)) return undefined;
      estimates ??= estimateTimes(snapshot, { predictions, waiting }, cutAt);
      return estimates.get(id);
    },
  };
}

/** Whether looking further would show nothing but more of the same gaps, in every category. */
function isSpent(ledger: PlanLedger, slots: Slot[]): boolean {
  if (isPaused(ledger.state)) return true;
  const unseen = new Set(categoriesOf(ledger.channel));
  for (let index = slots.length - 1; ; index--) {
    const slot = slots[index];
    if (!slot || ledger.hasItemsFor(slot.at + 1)) return false;
    if (slot.oneOff) continue;
    if (slot.reason !== 'no_candidate') return false;
    unseen.delete(categoryAt(ledger.channel, slot.at));
    if (unseen.size === 0) return true;
  }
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

/** Whether the item's turn lies past the end of the plan, where only an estimate can be had. */
export const isBeyond = ({ cutAt, predictions }: Plan, item: Item): boolean =>
  cutAt !== undefined && isPending(item) && item.placement.at === undefined && !predictions.has(item.id);

/** When the item will go out, if the plan says that it will. It is never an estimate. */
export function predictedAt({ predictions, waiting }: Plan, item: Item): Instant | undefined {
  const prediction = predictions.get(item.id);
  if (prediction) return prediction.state === 'published' ? prediction.at : undefined;
  if (waiting.has(item.id)) return undefined;
  // A pin needs no plan to know its time, however far off that is.
  return item.state === 'queued' ? item.placement.at : undefined;
}

/** The same, or failing that an estimate. */
export const expectedAt = (plan: Plan, item: Item): Instant | undefined =>
  predictedAt(plan, item) ?? plan.estimateFor(item.id);

import { placeOf } from '../destinations/index.ts';
import { expiryWarning } from '../destinations/keyed.ts';
import type { Destination, Prepared } from '../destinations/port.ts';
import type { Item } from '../domain/items/item.ts';
import { say } from '../domain/problems/sentence.ts';
import { cadenceTimes } from '../domain/schedule/cadence.ts';
import { choose, heldItem, refuse } from '../domain/slot-run/selection.ts';
import { deadlineOf, type Slot } from '../domain/slot-run/slot.ts';
import { MINUTE } from '../domain/time.ts';
import { forgetCauses } from '../runtime/notices.ts';
import { type StoredLedger, withSlot } from '../runtime/stored-ledger.ts';
import { nextStep, type Step } from './next-step.ts';
import { withReferred } from './referred.ts';
import { otherSend, recordedOf, takeAsFound } from './settle.ts';
import { isOut } from './thread.ts';
import { rejection, retryLater, troubleOf, warnOfLogin } from './trouble.ts';
import { type NotReady, readyClips } from './video/ready-clips.ts';

const NOTES_KEPT = 10;
/** With less time than this, a slow check could make the send late, and the send is about to tell anyway. */
const TIME_TO_CHECK = MINUTE / 2;

/** Runs every gate on the claimed item, however it got here, and prepares all but the send itself. */
export const draftCheck: Step = async (runtime, slotId) => {
  const slot = await withSlot(runtime, slotId, async (ledger, claimed) => {
    if (claimed.state !== 'in_flight' || claimed.checked) return claimed;
    const slot = await choose(ledger, claimed);
    return slot.checked ? prepare(ledger, slot, await heldItem(ledger, slot)) : slot;
  });
  return nextStep(runtime, slotId, slot);
};

async function prepare(ledger: StoredLedger, slot: Slot, item: Item): Promise<Slot> {
  const target = ledger.channel.destination;
  const { runtime } = ledger.work;
  const destination = runtime.destination(target);
  const found = await destination.search?.(item, recordedOf(ledger, item), 'recent');
  let setback = found?.kind === 'unavailable' ? found : undefined;
  if (found && isOut(found)) {
    setback = await otherSend(ledger, slot);
    if (!setback) return takeAsFound(ledger, slot, item, found);
  }
  const answer: Answer = setback ?? (await withClips(ledger, slot, item, destination));
  switch (answer.kind) {
    case 'prepared': {
      await trySecret(ledger, slot, destination);
      const set = { preparation: { value: answer.preparation, place: placeOf(target) } };
      const message = answer.notes?.slice(0, NOTES_KEPT).join(' ');
      return message
        ? ledger.moveSlot(slot, { set, itemId: item.id, code: 'prepared', message })
        : ledger.updateSlot(slot, set);
    }
    case 'rejected':
      return refuse(ledger, slot, item, rejection(answer));
    case 'unavailable':
      // Dispatch sends an unprepared slot back here: first as its time comes, and then after each backoff.
      if (ledger.now() >= slot.at - runtime.wakeEarly) return retryLater(ledger, slot, answer);
      warnOfLogin(ledger, slot, answer);
      return ledger.moveSlot(slot, {
        set: { dueAt: answer.lookAt ?? slot.dueAt },
        itemId: item.id,
        code: 'unprepared',
        ...say`Not prepared yet. ${troubleOf(answer)}`,
      });
  }
}

type Answer = Prepared<unknown> | NotReady;

async function withClips(
  ledger: StoredLedger,
  slot: Slot,
  item: Item,
  destination: Destination,
): Promise<Answer> {
  const ready = await readyClips(ledger, slot, item);
  if (ready.kind !== 'ready') return ready;
  const outgoing = await withReferred(ledger.work.tx, item);
  const answer = await destination.prepare(outgoing, deadlineOf(slot, ledger.channel), ready.clips);
  return answer.kind === 'prepared'
    ? { ...answer, notes: [...ready.notes, ...(answer.notes ?? [])] }
    : answer;
}

/** A destination with no login prepares nothing, so a bad secret would otherwise show only at the send. */
async function trySecret(ledger: StoredLedger, slot: Slot, destination: Destination) {
  if (!destination.check || slot.at - ledger.now() < TIME_TO_CHECK) return;
  const answer = await destination.check();
  if (answer.kind === 'unavailable') return warnOfLogin(ledger, slot, answer);
  // The next look is at the next slot, and by then there may be less than a week left.
  const warning = expiryWarning(answer, cadenceTimes(ledger.channel, slot.at + 1).next().value ?? slot.at);
  if (warning) ledger.notify(slot, 'login_expiring', { message: warning });
  else await forgetCauses(ledger.work.tx, slot.channel, (cause) => cause === 'login_expiring');
}

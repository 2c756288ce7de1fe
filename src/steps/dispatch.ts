import type { Destination } from '../destinations/port.ts';
import type { Item } from '../domain/items/item.ts';
import { nextRecordKey } from '../domain/items/record-key.ts';
import { heldItem, refuse } from '../domain/slot-run/selection.ts';
import { parseSlotId, type Slot } from '../domain/slot-run/slot.ts';
import { type StoredLedger, withSlot } from '../runtime/stored-ledger.ts';
import { saveSendLock } from '../store/rows/channels.ts';
import { type Attempt, beginAttempt } from './attempt.ts';
import { nextStep, type Step } from './next-step.ts';
import { closeOverdue } from './overdue.ts';
import { confirm, giveUp, ownLock } from './settle.ts';
import { goOn, withPosts } from './thread.ts';
import { dropPreparation, rejection, retryAfterStall, retryLater } from './trouble.ts';

type Answer = Awaited<ReturnType<Destination['send']>> | typeof TOO_LATE;

const TOO_LATE = { kind: 'too_late' } as const;

/** Makes one attempt to send. It trusts the stored rows and the clock, never the execution's input. */
export const dispatch: Step = async (runtime, slotId) => {
  await closeOverdue(runtime, parseSlotId(slotId)?.channel ?? '');
  const begun = await withSlot(runtime, slotId, beginAttempt);
  if (!begun?.attempt) return nextStep(runtime, slotId, begun?.slot);

  const { attempt } = begun;
  await runtime.turns?.toSend();
  const answer = runtime.clock.now() < attempt.deadline ? await attempt.send() : TOO_LATE;
  await runtime.turns?.toRecord();
  const slot = await withSlot(runtime, slotId, (ledger, slot) => recordAnswer(ledger, slot, attempt, answer));
  return nextStep(runtime, slotId, slot);
};

async function recordAnswer(
  ledger: StoredLedger,
  slot: Slot,
  attempt: Attempt,
  answer: Answer,
): Promise<Slot> {
  const lock = await ownLock(ledger, slot);
  // While this function stalled, another settled the send, and what it found is the truth.
  if (!lock?.attempts.some(({ seq }) => seq === attempt.seq)) return slot;
  const item = await heldItem(ledger, slot);
  if (answer.kind === 'published')
    return confirm(ledger, slot, withPosts(item, answer), answer.uri, { code: 'sent', message: 'Sent.' });
  if (slot.state === 'unconfirmed') return slot;
  if (answer.kind === 'advanced') return goOn(ledger, slot, withPosts(item, answer), lock);
  if (answer.kind === 'doubtful') {
    return retryLater(ledger, slot, {
      cause: 'destination_down',
      reason: `No clear answer. ${answer.reason}`,
      retryAt: answer.retryAt,
    });
  }

  // This attempt surely wrote nothing. If no other is in doubt, and no post is out, the item need not stay frozen.
  const attempts = lock.attempts.filter(({ seq }) => seq !== attempt.seq);
  saveSendLock(
    ledger.work.tx,
    slot.channel,
    attempts.length > 0 || item.posts ? { ...lock, attempts } : undefined,
  );
  switch (answer.kind) {
    case 'too_late':
      return retryAfterStall(
        ledger,
        slot,
        'The deadline passed, or the item went stale, before the request could start.',
      );
    case 'unavailable':
      return retryLater(ledger, slot, answer);
    case 'rejected':
      return giveUp(ledger, slot, answer.reason, (settled) =>
        refuse(ledger, settled, item, rejection(answer)),
      );
    case 'stale_preparation':
      return giveUp(ledger, slot, answer.reason, async (settled) =>
        dropPreparation(ledger, settled, answer.reason),
      );
    case 'bad_key':
      return giveUp(ledger, slot, answer.reason, async (settled) => {
        rekey(ledger, item, answer.reason);
        return retryLater(ledger, settled, { cause: 'destination_down', reason: answer.reason });
      });
  }
}

function rekey(ledger: StoredLedger, item: Item, why: string): void {
  const recordKey = nextRecordKey(item, ledger.now(), item.recordKey);
  ledger.moveItem(item, { set: { recordKey }, code: 'rekeyed', message: `Given a new record key. ${why}` });
}

import type { Rejected, Unavailable } from '../destinations/port.ts';
import { type Objection, refuse } from '../domain/gates/gate.ts';
import { remedy, type Sentence, say, technical } from '../domain/problems/sentence.ts';
import type { Ledger } from '../domain/slot-run/ledger.ts';
import { deadlineOf, type Slot } from '../domain/slot-run/slot.ts';
import { ceilToSecond, MINUTE, SECOND } from '../domain/time.ts';
import { CANARY } from '../settings/canary.ts';

/** The first retries come at once: a lost reply or a moved head needs only a second look. */
const BACKOFF_SECONDS = [0, 0, 1, 2, 5, 15, 30];
export const LONGEST_BACKOFF_SECONDS = 60;

/** Every request has timed out by then, so a step that ends later was standing still. */
const LONGEST_STEP = 5 * MINUTE;

/** Why a send cannot be made just now, through no fault of the item. */
type Trouble = Omit<Unavailable, 'kind'>;

/** A destination's advice on a login names commands and variables, which are for whoever runs Slotline. */
export const troubleOf = ({ cause, reason }: Trouble): Sentence =>
  cause === 'login_failed'
    ? technical(reason, 'The password or token is wrong or missing.')
    : { message: reason };

/** A login that fails will go on failing, so a person is told while the slot can still be saved. */
export function warnOfLogin(ledger: Ledger, slot: Slot, trouble: Trouble): void {
  // The canary's login is meant to fail, and its breach is the message that it tests.
  if (trouble.cause !== 'login_failed' || slot.trouble?.cause === trouble.cause || slot.channel === CANARY)
    return;
  ledger.notify(slot, 'login_failed', troubleOf(trouble));
}

/** An outage is no fault of the item, so the slot keeps it and tries again until the deadline. */
export function retryLater(ledger: Ledger, slot: Slot, trouble: Trouble): Slot {
  const { cause, retryAt = 0 } = trouble;
  const now = ledger.now();
  // A request that was under way when the process was suspended fails as it wakes, whatever the destination did.
  if (
    cause === 'destination_down' &&
    now >= Math.max(deadlineOf(slot, ledger.channel), slot.dueAt + LONGEST_STEP)
  ) {
    return retryAfterStall(ledger, slot, `The deadline passed during a request. ${trouble.reason}`);
  }
  warnOfLogin(ledger, slot, trouble);
  const count = slot.trouble?.count ?? 0;
  const earliest = Math.max(retryAt, now + (BACKOFF_SECONDS[count] ?? LONGEST_BACKOFF_SECONDS) * SECOND);
  // A Wait state drops milliseconds, and would wake short of a time that had some.
  const dueAt = Math.min(earliest > now ? ceilToSecond(earliest) : now, deadlineOf(slot, ledger.channel));
  const words = troubleOf(trouble);
  const set = { dueAt, trouble: { count: count + 1, cause, ...words } };
  return ledger.moveSlot(slot, { set, itemId: slot.itemId, code: 'retrying', ...words });
}

/** The process was slow or suspended. That is not the destination's doing, so it does not count as trouble. */
export const retryAfterStall = (ledger: Ledger, slot: Slot, message: string): Slot =>
  ledger.moveSlot(slot, { set: { dueAt: ledger.now() }, itemId: slot.itemId, code: 'retrying', message });

/** It counts as a failed try, so preparations that keep going bad are made ever more slowly. */
export const dropPreparation = (ledger: Ledger, slot: Slot, reason: string): Slot =>
  retryLater(ledger, { ...slot, preparation: undefined }, { cause: 'destination_down', reason });

export const rejection = ({ reason, remedy: name }: Rejected): Objection => ({
  ...refuse('rejected', name ? say`${reason} ${remedy(name)}` : reason),
  check: 'destination',
});

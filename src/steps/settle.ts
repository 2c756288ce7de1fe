import { placeOf } from '../destinations/index.ts';
import { unavailable } from '../destinations/keyed.ts';
import type { Advanced, Destination, Published, Recorded, Unavailable } from '../destinations/port.ts';
import type { Item } from '../domain/items/item.ts';
import { type Finding, finding } from '../domain/problems/finding.ts';
import { say, sayAll, technical, type Words } from '../domain/problems/sentence.ts';
import { deadlineBreach, type Ending, end, publish } from '../domain/slot-run/outcomes.ts';
import { foundPublished, heldItem } from '../domain/slot-run/selection.ts';
import { deadlineOf, type Slot } from '../domain/slot-run/slot.ts';
import { SECOND } from '../domain/time.ts';
import type { StoredLedger } from '../runtime/stored-ledger.ts';
import { takenFrom } from '../store/rows/addresses.ts';
import { guardSendLock, readSendLock, type SendLock, saveSendLock } from '../store/rows/channels.ts';
import { withReferred } from './referred.ts';
import { cutShort, uriOf, withPosts } from './thread.ts';
import { LONGEST_BACKOFF_SECONDS, retryLater, troubleOf } from './trouble.ts';

const STRIKES_TO_HOLD = 2;

export const READ_BACK = finding('confirmed', 'Confirmed by reading it back.');

export async function ownLock(ledger: StoredLedger, slot: Slot): Promise<SendLock | undefined> {
  const lock = await readSendLock(ledger.work.tx, slot.channel);
  return lock?.slotId === slot.id ? lock : undefined;
}

/** What keeps the slot waiting, if another holds the channel's send lock. */
export async function otherSend(ledger: StoredLedger, slot: Slot): Promise<Unavailable | undefined> {
  const lock = await readSendLock(ledger.work.tx, slot.channel);
  if (!lock || lock.slotId === slot.id) return undefined;
  return unavailable(
    'destination_down',
    `The send of ${lock.slotId} is not settled, and a channel has one at a time.`,
  );
}

/**
 * Takes a post that the slot has not sent for its item's. Ask `otherSend` first: where a post is known only by its
 * words, it could be that of a send in doubt which says the same.
 */
export function takeAsFound(ledger: StoredLedger, slot: Slot, item: Item, found: Published | Advanced) {
  guardSendLock(ledger.work.tx, slot.channel);
  return foundPublished(ledger, slot, withPosts(item, found), uriOf(found));
}

/** A send is settled where it was made, even if the settings now point elsewhere. */
export function destinationOf({ work, channel }: StoredLedger, lock: SendLock | undefined): Destination {
  const moved = lock && placeOf(lock.target) !== placeOf(channel.destination);
  return work.runtime.destination(moved ? lock.target : channel.destination);
}

export const recordedOf = ({ work }: StoredLedger, item: Item, lock?: SendLock): Recorded => ({
  fences: lock?.attempts.map(({ fence }) => fence),
  payload: lock?.payload,
  isTaken: takenFrom(work.tx, item),
  outgoing: () => withReferred(work.tx, item),
});

export function confirm(ledger: StoredLedger, slot: Slot, item: Item, uri: string | undefined, how: Finding) {
  saveSendLock(ledger.work.tx, slot.channel, undefined);
  return publish(ledger, slot, item, uri, how);
}

/**
 * Gives up on sending the slot's item, by way of `ifAbsent`, but only once no request for it can still land.
 * After a doubtful answer "not found" proves nothing, so until then the item is neither replaced nor released.
 * A thread that is partly out is cut short instead, for the reason `why`.
 */
export async function giveUp(
  ledger: StoredLedger,
  slot: Slot,
  why: Words,
  ifAbsent: (slot: Slot, lock?: SendLock) => Promise<Slot>,
): Promise<Slot> {
  const lock = await ownLock(ledger, slot);
  if (!lock) return ifAbsent(slot);
  const item = await heldItem(ledger, slot);
  const recorded = recordedOf(ledger, item, lock);
  const answer = await destinationOf(ledger, lock).settle(item, recorded.fences ?? [], recorded);
  if (answer.kind === 'published')
    return confirm(ledger, slot, withPosts(item, answer), answer.uri, READ_BACK);
  if (answer.kind === 'advanced') return cutShort(ledger, slot, withPosts(item, answer), why);
  if (answer.kind === 'absent') {
    if (item.posts) return cutShort(ledger, slot, item, why);
    saveSendLock(ledger.work.tx, slot.channel, undefined);
    if (slot.state === 'unconfirmed') return ifAbsent(slot, lock);
    const message = answer.doubt ?? 'Settled: no attempt landed, and none still can.';
    return ifAbsent(ledger.moveSlot(slot, { itemId: item.id, code: 'not_landed', message }), lock);
  }
  if (slot.state === 'unconfirmed') return slot;
  if (ledger.now() < deadlineOf(slot, ledger.channel)) return retryLater(ledger, slot, answer);
  const words = say`At the deadline it was not known whether ${technical(item.id, 'it')} had gone out. ${troubleOf(answer)}`;
  const trouble = slot.trouble ?? { count: 1, cause: answer.cause, ...troubleOf(answer) };
  ledger.notify(slot, 'unconfirmed', words);
  return ledger.moveSlot(slot, {
    to: 'unconfirmed',
    set: { trouble },
    itemId: item.id,
    code: 'unconfirmed',
    ...words,
  });
}

const whyEnded = ({ trouble }: Slot, { to, detail }: Ending): Words =>
  to === 'breached' ? sayAll(['The deadline passed.', ...(trouble ? [trouble] : [])]) : detail;

/** Ends a slot that may have a send in doubt. */
export const conclude = (ledger: StoredLedger, from: Slot, ending: Ending, options = { quiet: false }) =>
  giveUp(ledger, from, whyEnded(from, ending), async (slot, lock) => {
    if (slot.state === 'unconfirmed') return end(ledger, slot, deadlineBreach(ledger, slot));
    if (ending.to === 'breached' && lock && failedOnlyThis(ledger, slot, lock)) await strike(ledger, slot);
    return end(ledger, slot, ending, options);
  });

/**
 * Settling takes a write. A destination that took it, having just failed attempt after attempt, was not down.
 * If it comes long after the last attempt, it shows only that an outage has ended.
 */
function failedOnlyThis({ work, now }: StoredLedger, { sentAt = 0 }: Slot, { attempts }: SendLock): boolean {
  return (
    attempts.length > 1 && now() - sentAt <= 2 * LONGEST_BACKOFF_SECONDS * SECOND + work.runtime.stallAfter
  );
}

/** One item that the destination chokes on must not sink every slot from now on. */
async function strike(ledger: StoredLedger, slot: Slot): Promise<void> {
  const item = await heldItem(ledger, slot);
  const strikes = (item.strikes ?? 0) + 1;
  const message = `The destination failed it while taking other writes, in ${strikes === 1 ? 'one slot' : `${strikes} slots`}.`;
  const to = strikes < STRIKES_TO_HOLD ? 'queued' : 'held';
  ledger.moveItem(item, {
    to,
    set: { strikes },
    slotId: slot.id,
    check: 'destination',
    code: 'kept_failing',
    message,
  });
}

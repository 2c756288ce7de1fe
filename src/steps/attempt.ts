import { placeOf } from '../destinations/index.ts';
import type { Advanced, Destination, Published, Rejected, Unavailable } from '../destinations/port.ts';
import { lastStart } from '../domain/gates/index.ts';
import type { Item } from '../domain/items/item.ts';
import { type Channel, isPaused } from '../domain/schedule/channel.ts';
import { decidingObjection } from '../domain/slot-run/ledger.ts';
import { forcedEnding } from '../domain/slot-run/outcomes.ts';
import { heldItem, refuse, sendTime } from '../domain/slot-run/selection.ts';
import { deadlineOf, type Slot } from '../domain/slot-run/slot.ts';
import { type Instant, SECOND } from '../domain/time.ts';
import type { StoredLedger } from '../runtime/stored-ledger.ts';
import { guardChannelState, readSendLock, type SendLock, saveSendLock } from '../store/rows/channels.ts';
import { guardItem } from '../store/rows/items.ts';
import { wakeTime } from './next-step.ts';
import {
  conclude,
  confirm,
  destinationOf,
  giveUp,
  otherSend,
  READ_BACK,
  recordedOf,
  takeAsFound,
} from './settle.ts';
import { cutShort, goOn, uriOf, withPosts } from './thread.ts';
import { dropPreparation, rejection, retryLater } from './trouble.ts';

/** An attempt that is on the record, and so may be made. */
export interface Attempt {
  seq: number;
  deadline: Instant;
  send: () => ReturnType<Destination['send']>;
}

/**
 * Takes a slot as far as the instant of sending. All the reading happens in the moments before its time:
 *
 *   wake ── gates ── read the key back ── gates ── sleep ──┤ freeze ── send
 *                                                    slot's time
 *
 * The freeze commits only if the slot, the item, the pause, the history and the send lock are all as they were
 * read. So the gates have the last word, and yet one write is all that stands between the time and the send.
 */
export async function beginAttempt(
  ledger: StoredLedger,
  slot: Slot,
): Promise<{ slot: Slot; attempt?: Attempt }> {
  const { runtime, tx } = ledger.work;
  const wake = wakeTime(runtime, slot);
  if (slot.state !== 'in_flight' || !slot.checked || ledger.now() < wake - runtime.wakeEarly) return { slot };
  await runtime.clock.sleepUntil(wake);

  const item = await heldItem(ledger, slot);
  const stopped = await stopIfForbidden(ledger, slot, item);
  if (stopped) return { slot: stopped };

  const lock = await readSendLock(tx, slot.channel);
  const blocker = await otherSend(ledger, slot);
  if ((blocker || isPaused(ledger.state)) && ledger.now() < slot.at) {
    // Either may be over by the slot's time, and only then does it count.
    await runtime.clock.sleepUntil(slot.at);
    return { slot };
  }
  if (blocker) return { slot: retryLater(ledger, slot, blocker) };
  return readBackAndFreeze(ledger, slot, item, lock);
}

async function stopIfForbidden(ledger: StoredLedger, slot: Slot, item: Item): Promise<Slot | undefined> {
  const ending = forcedEnding(ledger, slot);
  if (ending) return conclude(ledger, slot, ending);
  const objection = await decidingObjection(ledger, item, sendTime(ledger, slot));
  return objection && giveUp(ledger, slot, objection, (settled) => refuse(ledger, settled, item, objection));
}

async function readBackAndFreeze(ledger: StoredLedger, slot: Slot, item: Item, lock: SendLock | undefined) {
  const { runtime, tx } = ledger.work;
  const destination = destinationOf(ledger, lock);
  const found = await destination.lookUp(item, recordedOf(ledger, item, lock));
  if (found.kind === 'advanced' && lock) return { slot: goOn(ledger, slot, withPosts(item, found), lock) };
  if (found.kind !== 'absent') return { slot: await sendNothing(ledger, slot, item, found) };

  // What is frozen is sent as it is, and needs no preparation.
  const preparation =
    slot.preparation?.place === placeOf(ledger.channel.destination) ? slot.preparation : undefined;
  if (!lock && !preparation) return { slot: sendBack(ledger, slot) };

  // The destination may have been slow to answer, and both freshness and the deadline move with the clock.
  const stopped = await stopIfForbidden(ledger, slot, item);
  if (stopped) return { slot: stopped };
  if (ledger.now() < slot.at) destination.connect?.(item, slot.at);
  await runtime.clock.sleepUntil(slot.at);

  const now = ledger.now();
  const deadline = Math.min(deadlineOf(slot, ledger.channel), staleFrom(item, ledger.channel));
  // A process that is suspended wakes from that short sleep at any time.
  if (now >= deadline) return { slot: (await stopIfForbidden(ledger, slot, item)) ?? slot };
  const message = item.posts
    ? `Sending post ${item.posts.length + 1}.`
    : lock
      ? 'Sending the same record again.'
      : 'Sending.';
  const sending = ledger.moveSlot(slot, {
    set: { sentAt: (item.posts && slot.sentAt) ?? now, dueAt: now },
    itemId: item.id,
    code: 'sending',
    message,
  });
  const { target, payload, attempts } = lock ?? {
    target: ledger.channel.destination,
    payload: destination.compose(item, preparation?.value, now, ledger.channel.timezone),
    attempts: [],
  };
  const { seq } = sending;
  saveSendLock(tx, slot.channel, {
    slotId: slot.id,
    itemId: item.id,
    target,
    payload,
    attempts: [...attempts, { seq, fence: found.fence }],
  });
  guardItem(tx, item);
  guardChannelState(tx, slot.channel);
  const send = () => destination.send(item, payload, found.fence, deadline);
  return { slot: sending, attempt: { seq, deadline, send } };
}

/**
 * A function can stall between the freeze and the send, so the item's time limit bounds the request as the
 * deadline does. It has the rest of its second, or a source exactly at the limit could never go out.
 */
const staleFrom = (item: Item, channel: Channel): Instant => lastStart(item, channel) + SECOND;

/** Only the drafting checks prepare an item, since only they carry what images and cards need. */
function sendBack(ledger: StoredLedger, slot: Slot): Slot {
  if (slot.preparation)
    return dropPreparation(
      ledger,
      slot,
      `It was prepared for ${slot.preparation.place}, and the settings have changed.`,
    );
  const set = { checked: undefined, dueAt: ledger.now() };
  return ledger.moveSlot(slot, {
    set,
    itemId: slot.itemId,
    code: 'unprepared',
    message: 'Back to the drafting checks, to be prepared.',
  });
}

async function sendNothing(
  ledger: StoredLedger,
  slot: Slot,
  item: Item,
  answer: Published | Advanced | Rejected | Unavailable,
) {
  switch (answer.kind) {
    case 'unavailable':
      return retryLater(ledger, slot, answer);
    case 'rejected':
      return giveUp(ledger, slot, answer.reason, (settled) =>
        refuse(ledger, settled, item, rejection(answer)),
      );
    case 'published':
    case 'advanced':
      if (answer.kind === 'advanced' && slot.sentAt !== undefined)
        return cutShort(
          ledger,
          slot,
          withPosts(item, answer),
          'It landed after it had been given up for lost.',
        );
      return slot.sentAt === undefined
        ? takeAsFound(ledger, slot, item, answer)
        : confirm(ledger, slot, withPosts(item, answer), uriOf(answer), READ_BACK);
  }
}

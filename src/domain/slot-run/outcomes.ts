import type { Objection } from '../gates/gate.ts';
import type { Item } from '../items/item.ts';
import { type Finding, finding } from '../problems/finding.ts';
import { say, type Words } from '../problems/sentence.ts';
import { pauseAt } from '../schedule/channel.ts';
import { span } from '../time.ts';
import type { Ledger } from './ledger.ts';
import { cancelSiblings } from './siblings.ts';
import { type BreachReason, deadlineOf, type Move, type SkipReason, type Slot } from './slot.ts';

/** The fields of a slot that describe its hold on an item. */
export const NO_ITEM = { itemId: undefined, checked: undefined, preparation: undefined, sentAt: undefined };

export type Ending = Pick<Move, 'itemId' | 'check' | 'objection'> & { detail: Words } & (
    | { to: 'breached'; reason: BreachReason }
    | { to: 'skipped'; reason: SkipReason }
  );

/** The ending that the clock and the pause dictate, whatever the queue holds. */
export function forcedEnding(ledger: Ledger, slot: Slot): Ending | undefined {
  const now = ledger.now();
  const deadline = deadlineOf(slot, ledger.channel);
  if (ledger.channel.removed) {
    return { to: 'skipped', reason: 'channel_removed', detail: 'The channel is no longer in the settings.' };
  }
  if (now < slot.at) return undefined;
  // A pause that is in force now reaches to the deadline, so this also stops a slot that is retrying.
  const pause = pauseAt(ledger.state, slot.at) ?? pauseAt(ledger.state, deadline);
  if (pause) {
    return {
      to: 'skipped',
      reason: 'paused',
      detail: `The channel was paused${pause.by ? ` (${pause.by})` : ''}.`,
    };
  }
  return now < deadline ? undefined : deadlineBreach(ledger, slot);
}

export function deadlineBreach(ledger: Ledger, { trouble, sentAt }: Slot): Ending {
  const what = sentAt === undefined ? 'Nothing went out' : 'No send was confirmed';
  const late = `${what} within the grace of ${span(ledger.channel.grace)}`;
  return trouble
    ? { to: 'breached', reason: trouble.cause, detail: say`${late}. ${trouble}` }
    : { to: 'breached', reason: 'missed', detail: `${late}, because nothing was running the slot.` };
}

/** Ends a slot that published nothing. The item it holds is not to blame, and goes back to its place. */
export async function end(ledger: Ledger, slot: Slot, ending: Ending, { quiet = false } = {}): Promise<Slot> {
  const { to, reason, detail, check, objection, itemId = slot.itemId } = ending;
  const held = await ledger.heldBy(slot);
  if (held?.state === 'claimed') putBack(ledger, held, slot, say`Its slot was ${to}. ${detail}`);
  await holdStrandedPin(ledger, slot);
  const set = { ...NO_ITEM, reason, resting: undefined };
  const ended = ledger.moveSlot(slot, { to, set, itemId, objection, ...finding(reason, detail, { check }) });
  if (to === 'breached' && !quiet) ledger.notify(ended, 'breach', say`Breached (${reason}). ${detail}`);
  return ended;
}

export async function publish(ledger: Ledger, slot: Slot, item: Item, uri: string | undefined, how: Finding) {
  const sentAt = slot.sentAt ?? ledger.now();
  const set = { publishedAt: sentAt, uri };
  await ledger.queueReturn(ledger.moveItem(item, { to: 'published', slotId: slot.id, set, ...how }));
  await holdStrandedPin(ledger, slot);
  const to = slot.substituteCycles > 0 ? 'substituted' : 'published';
  const filled = ledger.moveSlot(slot, {
    to,
    set: { sentAt, uri, preparation: undefined },
    itemId: item.id,
    ...how,
  });
  if (to === 'substituted') ledger.notify(filled, 'substituted', `Filled by a substitute, ${item.id}.`);
  await cancelSiblings(ledger, filled, item);
  return filled;
}

export function putBack(ledger: Ledger, item: Item, slot: Slot, words: Words): void {
  ledger.moveItem(item, { to: 'queued', slotId: slot.id, ...finding('put_back', words) });
}

export function setAside(ledger: Ledger, item: Item, slot: Slot, objection: Objection): void {
  ledger.moveItem(item, {
    to: objection.action === 'expire' ? 'expired' : 'held',
    slotId: slot.id,
    ...objection,
  });
}

/** A pinned item goes out in its slot and no other. */
export async function holdStrandedPin(ledger: Ledger, slot: Slot): Promise<void> {
  const pinned = await ledger.pinnedTo(slot);
  if (!pinned) return;
  const how = ledger.channel.approval && !pinned.approved ? ', as it was not approved' : '';
  const message = `The slot it was pinned to passed without it${how}.`;
  ledger.moveItem(pinned, { to: 'held', slotId: slot.id, code: 'pin_missed', message });
}

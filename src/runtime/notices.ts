import { advising, type Notice, subjectOf } from '../domain/notices/notice.ts';
import { wants } from '../domain/notices/notifier.ts';
import { explain, isClearedBy, type LastingCause } from '../domain/notices/slot-warnings.ts';
import { say } from '../domain/problems/sentence.ts';
import type { Slot } from '../domain/slot-run/slot.ts';
import { Transaction } from '../store/engine/transaction.ts';
import { deleteNotice, saveMessage, saveNotice } from '../store/rows/outbox.ts';
import { readSlotTrail } from '../store/rows/slots.ts';
import { readWarned, readWatch, saveWarned } from '../store/rows/warnings.ts';
import type { Runtime } from './runtime.ts';

export function storeNotice(tx: Transaction, { settings }: Runtime, notice: Notice): void {
  saveNotice(tx, notice);
  for (const target of settings.notify) if (wants(target, notice)) saveMessage(tx, target.name, notice);
}

/** Adds what to do, and marks a cause that will outlast the slot. It gives nothing if there is nothing to say. */
export async function completeNotice(tx: Transaction, slot: Slot, bare: Notice): Promise<Notice | undefined> {
  const trail = bare.kind === 'substituted' ? await readSlotTrail(tx, slot.id) : [];
  const { why, advice, cause, foretoldAs } = explain(bare.kind, slot, trail);
  const notice = { ...bare, ...(why && say`${bare} ${why}`), ...advising(advice) };
  if (foretoldAs && (await readWatch(tx, slot.channel))?.raised.includes(foretoldAs))
    return { ...notice, repeat: true };
  if (!cause) return notice;
  const warned = await readWarned(tx, slot.channel);
  // A failing login is met at every attempt, and the trail already has each.
  if (warned.includes(cause)) return cause === 'login' ? undefined : { ...notice, repeat: true };
  saveWarned(tx, slot.channel, [...warned, cause]);
  return notice;
}

/** Forgets the causes that this filled slot shows to be over, so that they are reported if they return. */
export const clearCauses = (tx: Transaction, slot: Slot): Promise<void> =>
  forgetCauses(tx, slot.channel, (cause) => isClearedBy(cause, slot));

export async function forgetCauses(
  tx: Transaction,
  channel: string,
  isOver: (cause: LastingCause) => boolean,
) {
  const warned = await readWarned(tx, channel);
  const left = warned.filter((cause) => !isOver(cause));
  if (left.length < warned.length) saveWarned(tx, channel, left);
}

/** At least once: a notice leaves the channel's outbox only after the observer has taken it. */
export async function deliver({ observer, store, postpone }: Runtime, notices: Notice[]): Promise<void> {
  if (postpone) return postpone(notices);
  for (const notice of notices) {
    try {
      await observer.notify(notice);
      const tx = new Transaction(store);
      deleteNotice(tx, notice);
      await tx.commit();
    } catch (error) {
      // What caused the notice is done, and must not fail on its account. The keeper will try again.
      observer.error(`The notice about ${subjectOf(notice)} stays in the outbox.`, error);
    }
  }
}

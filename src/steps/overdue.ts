import { deadlineBreach, forcedEnding } from '../domain/slot-run/outcomes.ts';
import { deadlineOf, type Slot } from '../domain/slot-run/slot.ts';
import { rfc3339 } from '../domain/time.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { type StoredLedger, storedLedger } from '../runtime/stored-ledger.ts';
import { transact } from '../runtime/work.ts';
import { channelNamed } from '../settings/schema.ts';
import { saveChannelState } from '../store/rows/channels.ts';
import { listUnfinished } from '../store/rows/slots.ts';
import { conclude } from './settle.ts';

/** Gives an outcome to each slot past its deadline, and settles an unconfirmed one if it now can. */
export async function closeOverdue(runtime: Runtime, channelName: string): Promise<void> {
  const channel = channelNamed(runtime.settings, channelName);
  await transact(runtime, async (work) => {
    const now = work.now();
    // An unconfirmed slot holds up its channel, so it is settled even if a longer grace has moved its deadline.
    const overdue = (await listUnfinished(work.tx, channel.name, now)).filter(
      (slot) => slot.state === 'unconfirmed' || deadlineOf(slot, channel) <= now,
    );
    for (const slot of overdue) {
      // Made afresh, since closing one slot may change the channel's state for the next.
      const ledger = await storedLedger(work, channel);
      const ending = slot.state === 'unconfirmed' ? deadlineBreach(ledger, slot) : forcedEnding(ledger, slot);
      if (!ending) continue;
      const quiet = isMissed(ledger, slot) && coverByGapNotice(ledger, slot, overdue);
      await conclude(ledger, slot, ending, { quiet });
      await work.commit();
    }
  });
}

const isMissed = (ledger: StoredLedger, slot: Slot): boolean =>
  slot.sentAt === undefined && forcedEnding(ledger, slot)?.reason === 'missed';

/**
 * A weekend with the machine off is one notice, not fifteen. How far the notice reaches is stored with it, so
 * whoever takes over partway does not send another. It returns false for a slot that was missed alone.
 */
function coverByGapNotice(ledger: StoredLedger, slot: Slot, overdue: Slot[]): boolean {
  const { missedThrough = 0 } = ledger.state;
  if (slot.at <= missedThrough && missedThrough <= ledger.now()) return true;
  const missed = overdue.filter((other) => other.at >= slot.at && isMissed(ledger, other));
  const last = missed.at(-1);
  if (!last || last === slot) return false;
  const period = `from ${rfc3339(slot.at)} to ${rfc3339(last.at)}`;
  ledger.notify(
    slot,
    'missed',
    `${missed.length} slots were missed while nothing was running them, ${period}.`,
  );
  saveChannelState(ledger.work.tx, { ...ledger.state, missedThrough: last.at });
  return true;
}

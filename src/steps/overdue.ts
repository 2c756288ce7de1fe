import { pauseAt } from '../domain/schedule/channel.ts';
import { downtimeBefore, timesOf } from '../domain/schedule/downtime.ts';
import { passOverDowntime } from '../domain/schedule/timetable.ts';
import { deadlineBreach, forcedEnding } from '../domain/slot-run/outcomes.ts';
import { deadlineOf, type Slot } from '../domain/slot-run/slot.ts';
import { type Instant, rfc3339 } from '../domain/time.ts';
import { followRenames } from '../runtime/rename/follow.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { type StoredLedger, storedLedger } from '../runtime/stored-ledger.ts';
import { transact } from '../runtime/work.ts';
import { channelNamed } from '../settings/schema.ts';
import { readHorizon, saveChannelState } from '../store/rows/channels.ts';
import { listUnfinished } from '../store/rows/slots.ts';
import { conclude } from './settle.ts';

/** Gives an outcome to each slot past its deadline, and settles an unconfirmed one if it now can. */
export async function closeOverdue(runtime: Runtime, channelName: string): Promise<void> {
  await followRenames(runtime, channelName);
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
      const quiet = isMissed(ledger, slot) && (await coverByGapNotice(ledger, slot, overdue));
      await conclude(ledger, slot, ending, { quiet });
      // A slot that never opened asks nothing of the destination, so a run of them can share a commit.
      await (slot.state === 'scheduled' ? work.commitIfFull() : work.commit());
    }
  });
}

const isMissed = (ledger: StoredLedger, slot: Slot): boolean =>
  slot.sentAt === undefined && forcedEnding(ledger, slot)?.reason === 'missed';

/**
 * A weekend with the machine off is one notice, not fifteen. How far the notice reaches is stored with it, so
 * whoever takes over partway does not send another. It returns false for a slot that was missed alone.
 */
async function coverByGapNotice(ledger: StoredLedger, slot: Slot, overdue: Slot[]): Promise<boolean> {
  const { missedThrough = 0 } = ledger.state;
  if (slot.at <= missedThrough && missedThrough <= ledger.now()) return true;
  const stored = overdue.filter((other) => other.at >= slot.at && isMissed(ledger, other));
  const times = new Set([...stored.map(({ at }) => at), ...(await missedInDowntime(ledger))]);
  const [first = slot.at, ...rest] = [...times].sort((a, b) => a - b);
  const last = rest.at(-1);
  if (last === undefined) return false;
  const period = `from ${rfc3339(first)} to ${rfc3339(last)}`;
  ledger.notify(slot, 'missed', `${times.size} slots were missed while nothing was running them, ${period}.`);
  saveChannelState(ledger.work.tx, { ...ledger.state, missedThrough: last });
  return true;
}

/** The times of the missed slots that have no rows yet, and that no notice has covered. */
async function missedInDowntime({ work, channel, state, now }: StoredLedger): Promise<Instant[]> {
  const horizon = passOverDowntime(await readHorizon(work.tx, channel.name), channel, now());
  const { missedThrough = 0 } = state;
  const isCovered = (at: Instant) => at <= missedThrough && missedThrough <= now();
  return downtimeBefore(now(), horizon?.downtime)
    .flatMap((stretch) => [...timesOf(stretch)])
    .filter((at) => !isCovered(at) && !pauseAt(state, at) && !pauseAt(state, at + channel.grace));
}

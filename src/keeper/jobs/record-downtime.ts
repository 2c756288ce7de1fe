import type { Channel } from '../../domain/schedule/channel.ts';
import { downtimeBefore, timesOf } from '../../domain/schedule/downtime.ts';
import { lastWordOn, newSlot } from '../../domain/slot-run/slot.ts';
import { HOUR, MINUTE } from '../../domain/time.ts';
import { allChannels } from '../../operations/scope.ts';
import { transact, type Work } from '../../runtime/work.ts';
import { closeOverdue } from '../../steps/overdue.ts';
import { readHorizon, saveHorizon } from '../../store/rows/channels.ts';
import { listSlots } from '../../store/rows/slots.ts';
import type { Job } from '../job.ts';

/** Few enough that a send which falls due meanwhile is held up by some milliseconds at most. */
const SLOTS_AT_A_TIME = 24;

/** Gives a row and an outcome to each slot of a long downtime, which planning has passed over. */
export const recordDowntimeJob: Job = {
  does: 'record the slots that passed while nothing ran',
  scope: 'whole',
  every: { local: MINUTE, aws: HOUR },
  urgency: 'when_quiet',
  async run(runtime, mayGoOn) {
    for (const channel of await allChannels(runtime)) {
      while (await transact(runtime, (work) => writeSome(work, channel))) {
        await closeOverdue(runtime, channel.name);
        if (!(await mayGoOn())) return;
      }
    }
  },
};

/** Writes the oldest slots that have no row, and gives false if there was no downtime left. */
async function writeSome(work: Work, channel: Channel): Promise<boolean> {
  const horizon = await readHorizon(work.tx, channel.name);
  if (!horizon?.downtime) return false;
  const [stretch, ...later] = downtimeBefore(work.now(), horizon.downtime);
  const times = [];
  for (const at of stretch ? timesOf(stretch) : []) if (times.push(at) === SLOTS_AT_A_TIME) break;

  const last = times.at(-1);
  // A pin's slot was written when planning resumed.
  const stored = last === undefined ? [] : await listSlots(work.tx, channel.name, times[0], last);
  for (const at of times.filter((at) => !stored.some((slot) => slot.at === at))) {
    const slot = newSlot(channel, at, false, work.now());
    work.moveSlot(slot, lastWordOn(slot));
    await work.commitIfFull();
  }
  const left = stretch && last !== undefined ? [{ ...stretch, after: last }, ...later] : later;
  saveHorizon(work.tx, channel.name, { ...horizon, downtime: left.length > 0 ? left : undefined });
  return true;
}

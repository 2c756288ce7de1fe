import { isDeepStrictEqual } from 'node:util';
import { advising, listed } from '../../domain/notices/notice.ts';
import { labelsToPin } from '../../domain/planning/pin-policy.ts';
import { pinsOf } from '../../domain/planning/snapshot.ts';
import { remedy } from '../../domain/problems/sentence.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { type Calendar, passOverDowntime, timetable } from '../../domain/schedule/timetable.ts';
import { holdStrandedPin } from '../../domain/slot-run/outcomes.ts';
import {
  deadlineOf,
  executionName,
  isFinal,
  isPremature,
  lastWordOn,
  type Slot,
} from '../../domain/slot-run/slot.ts';
import { DAY, HOUR, type Instant } from '../../domain/time.ts';
import { followRenames } from '../../runtime/rename/follow.ts';
import { refuseOldName } from '../../runtime/rename/outdated.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { storedLedger } from '../../runtime/stored-ledger.ts';
import { transact, type Work } from '../../runtime/work.ts';
import { successorOf } from '../../settings/formerly.ts';
import {
  addFormerZones,
  bumpRevision,
  guardChannelState,
  holdRevision,
  readChannelState,
  saveHorizon,
} from '../../store/rows/channels.ts';
import { listPinned } from '../../store/rows/items.ts';
import { walkLane } from '../../store/rows/queue/lanes.ts';
import { readCalendar, readSnapshot, WHOLE } from '../../store/rows/queue/snapshot.ts';
import { deleteSlot, readSlot } from '../../store/rows/slots.ts';
import { makeOccurrences } from '../recurring/make-occurrences.ts';

/** How far ahead slots have rows and timers: the schedule keeps running this long without a keeper. */
const HORIZON = 2 * DAY;

/** Brings the channel's slot rows and timers into line with its settings, rules and pins. It touches no destination. */
export async function planSlots(runtime: Runtime, channel: Channel): Promise<void> {
  await followRenames(runtime, channel.name);
  if (successorOf(runtime.settings.channels, channel.name)) return;
  if (!channel.removed) await transact(runtime, (work) => makeOccurrences(work, channel));
  if (channel.plannedFor === 'pin') await transact(runtime, (work) => pinLabels(work, channel));
  const slots = await transact(runtime, (work) => writeSlots(work, channel));
  await setTimers(runtime, channel, slots);
}

async function pinLabels(work: Work, channel: Channel): Promise<void> {
  if ((await walkLane(work.tx, { channel: channel.name, lane: 'planned' }).next()).done) return;
  await holdRevision(work.tx, channel.name);
  const now = work.now();
  const moves = labelsToPin(
    await readSnapshot(work.tx, channel, work.runtime.settings.topics, now, WHOLE),
    now,
  );
  const held = moves.filter(([, { to }]) => to === 'held').map(([{ id }]) => id);
  if (held.length > 0) {
    const message = `Labels pin in this channel, so these are held, as theirs are overdue or taken: ${listed(held)}.`;
    work.announce({
      kind: 'labels_held',
      at: now,
      channel: channel.name,
      message,
      ...advising(remedy('mend_set_aside')),
    });
  }
  for (const [item, move] of moves) {
    work.moveItem(item, move);
    await work.commitIfFull();
  }
}

async function writeSlots(work: Work, channel: Channel): Promise<Slot[]> {
  const now = work.now();
  // It moves in whole hours, so that most runs have nothing to write.
  const through = Math.ceil((now + HORIZON) / HOUR) * HOUR;
  await holdRevision(work.tx, channel.name);
  refuseOldName(work.runtime, await readChannelState(work.tx, channel.name));
  guardChannelState(work.tx, channel.name);
  const pins = pinsOf(await listPinned(work.tx, channel.name, through));
  const calendar = await readCalendar(work.tx, channel, pins, now);
  // `now` is older than the rows. After a stall, a slot that was truly missed would seem to lie ahead.
  if (calendar.premature.some((slot) => !isPremature(slot, work.now()))) return writeSlots(work, channel);
  for (const slot of calendar.premature) {
    deleteSlot(work.tx, slot);
    await work.commitIfFull();
  }
  const unwanted = new Map(calendar.slots.map((slot) => [slot.id, slot]));
  const slots: Slot[] = [];

  for (const slot of timetable(channel, calendar, now)) {
    if (slot.at > through) break;
    const stored = unwanted.get(slot.id);
    unwanted.delete(slot.id);
    if (!stored) slots.push(work.moveSlot(slot, lastWordOn(slot)));
    else if (stored.oneOff === slot.oneOff) slots.push(stored);
    else
      slots.push(
        work.moveSlot(slot, { code: 'scheduled', message: slot.oneOff ? LEFT_CADENCE : JOINED_CADENCE }),
      );
    if (isFinal(slot) && pins.includes(slot.at))
      await holdStrandedPin(await storedLedger(work, channel), slot);
    await work.commitIfFull();
  }
  const zone = calendar.horizon?.timezone;
  if (zone && zone !== channel.timezone) await addFormerZones(work.tx, channel.name, [zone]);
  moveHorizon(work, channel, calendar, now, through);

  for (const slot of unwanted.values()) {
    if (slot.state !== 'scheduled' || slot.at > through) continue;
    deleteSlot(work.tx, slot);
    bumpRevision(work.tx, channel.name);
    await work.commit();
    await work.runtime.timers.clear(executionName(slot));
  }
  return slots;
}

const LEFT_CADENCE = 'Its time has left the cadence. It stays as a one-off, for its pinned item.';
const JOINED_CADENCE = 'Its time has joined the cadence.';

function moveHorizon(work: Work, channel: Channel, { horizon }: Calendar, now: Instant, through: Instant) {
  const { name, timezone, slots } = channel;
  const next = { timezone, slots, through };
  const last = horizon && { timezone: horizon.timezone, slots: horizon.slots, through: horizon.through };
  if (isDeepStrictEqual(last, next)) return;
  saveHorizon(work.tx, name, { ...next, downtime: passOverDowntime(horizon, channel, now)?.downtime });
}

/** The row comes first and learns of its timer last, so a crash in between is made good by the next run. */
async function setTimers(runtime: Runtime, channel: Channel, slots: Slot[]): Promise<void> {
  const now = runtime.clock.now();
  const opening = (slot: Slot) => slot.at - channel.lead;
  const unset = slots.filter(
    (slot) => slot.state === 'scheduled' && slot.timerAt !== opening(slot) && now < deadlineOf(slot, channel),
  );
  if (unset.length === 0) return;
  for (const slot of unset) {
    await runtime.timers.set({ name: executionName(slot), slotId: slot.id, at: opening(slot) });
  }
  await transact(runtime, async (work) => {
    for (const { id } of unset) {
      const slot = await readSlot(work.tx, id);
      if (slot?.state !== 'scheduled') continue;
      work.updateSlot(slot, {
        timerAt: opening(slot),
        dueAt: slot.resting ? slot.at : Math.max(now, opening(slot)),
      });
      await work.commitIfFull();
    }
  });
}

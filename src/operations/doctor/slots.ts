import { pinsOf } from '../../domain/planning/snapshot.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { timetable } from '../../domain/schedule/timetable.ts';
import { deadlineOf, executionName, type Slot } from '../../domain/slot-run/slot.ts';
import { DAY, MINUTE } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listPinned } from '../../store/rows/items.ts';
import { readCalendar } from '../../store/rows/queue/snapshot.ts';
import { listUnfinished } from '../../store/rows/slots.ts';
import { planSlots } from '../channels/plan-slots.ts';
import { type Check, failed, passed } from './check.ts';
import type { Probes } from './doctor.ts';

/** Each costs a request on AWS. */
const SLOTS_CHECKED = 20;
/** A slot this near its opening may have been started without a timer, or lose it as we look. */
const ABOUT_TO_OPEN = 2 * MINUTE;

export async function checkSlots(
  runtime: Runtime,
  channel: Channel,
  probes: Probes,
  repair: boolean,
): Promise<Check[]> {
  if (repair) await planSlots(runtime, channel);
  const coming = await comingSlots(runtime, channel);
  const untimed = [];
  for (const slot of coming) {
    const timer = { name: executionName(slot), slotId: slot.id, at: slot.at - channel.lead };
    const isSet = async () => slot.seq > 0 && (await probes.isSet(timer));
    if (await isSet()) continue;
    if (repair) await runtime.timers.set(timer);
    if (!repair || !(await isSet())) untimed.push(slot);
  }
  const [first] = untimed;
  const timers = first
    ? failed(
        'slots',
        `${channel.name}: ${untimed.length} of the next ${coming.length} have no timer, or a wrong one, from ${first.id}.`,
        `Run \`slotline doctor --repair${probes.flag}\`.`,
      )
    : passed('slots', `${channel.name}: ${allTimed(coming.length)}`);
  return [timers, ...(await checkUnfinished(runtime, channel, probes))];
}

function allTimed(count: number): string {
  if (count === 0) return 'there is none to come in the next day.';
  return count === 1 ? 'the next has its timer.' : `the next ${count} have their timers.`;
}

/** What the settings and the pins call for, whether or not it is stored. */
async function comingSlots({ store, clock }: Runtime, channel: Channel): Promise<Slot[]> {
  const tx = new Transaction(store);
  const now = clock.now();
  const pins = pinsOf(await listPinned(tx, channel.name, now + DAY));
  const slots = [];
  for (const slot of timetable(channel, await readCalendar(tx, channel, pins, now), now)) {
    if (slot.at > now + DAY || slots.length === SLOTS_CHECKED) break;
    if (slot.state === 'scheduled' && slot.at - channel.lead > now + ABOUT_TO_OPEN) slots.push(slot);
  }
  return slots;
}

async function checkUnfinished(
  { store, clock, stallAfter }: Runtime,
  channel: Channel,
  { flag, keeper }: Probes,
): Promise<Check[]> {
  const now = clock.now();
  const slots = await listUnfinished(new Transaction(store), channel.name, now);
  const unconfirmed = slots.find(({ state }) => state === 'unconfirmed');
  const overdue = slots.find((slot) => slot !== unconfirmed && deadlineOf(slot, channel) + stallAfter < now);
  return [
    unconfirmed
      ? failed(
          'slots',
          `${unconfirmed.id} is unconfirmed, and holds up its channel.`,
          `The keeper settles it once the destination answers. Or look, and use \`slotline resolve${flag}\`.`,
        )
      : [],
    overdue
      ? failed('slots', `${overdue.id} is past its deadline, and nothing has run it.`, keeper.ifSilent)
      : [],
  ].flat();
}

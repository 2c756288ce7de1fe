import { newSlot, type Slot } from '../slot-run/slot.ts';
import { DAY, type Instant } from '../time.ts';
import { cadenceTimes, type Week } from './cadence.ts';
import type { Channel } from './channel.ts';
import { type Downtime, hasSlotAt } from './downtime.ts';

/** The cadence as the keeper last saw it, and the time up to which it has written slots. */
export interface Horizon extends Week {
  through: Instant;
  /** The stretches before that time which it has passed over, oldest first. */
  downtime?: Downtime[];
}

/**
 * Moves a horizon that is over a day behind up to the last time whose grace is over, and notes the stretch between
 * as downtime. Those slots are lost anyway, so a job records them later, and the ones that are due go first.
 */
export function passOverDowntime(horizon: Horizon | undefined, { grace }: Channel, now: Instant) {
  const closed = now - grace;
  if (!horizon || horizon.through >= closed - DAY) return horizon;
  const { timezone, slots, through, downtime = [] } = horizon;
  const stretch = { timezone, slots, after: through, through: closed };
  return { timezone, slots, through: closed, downtime: [...downtime, stretch] };
}

export interface Calendar {
  horizon?: Horizon;
  /** Every unfinished slot, and every finished one at a time that could otherwise be given a new slot. */
  slots: Slot[];
  pins: Instant[];
}

/**
 * The slots that the channel should have, in order and without end: stored ones where they still belong,
 * new ones (with `seq` 0) elsewhere. A stored slot that it leaves out has lost its reason to exist.
 */
export function* timetable(channel: Channel, calendar: Calendar, now: Instant): Generator<Slot, void> {
  const stored = new Map(calendar.slots.map((slot) => [slot.at, slot]));
  const pinned = new Set(calendar.pins);
  const horizon = passOverDowntime(calendar.horizon, channel, now);
  const unwritten = unwrittenTimes(horizon, now);
  const others = [...new Set([...stored.keys(), ...pinned, ...unwritten])].sort((a, b) => a - b);
  const closed = now - channel.grace;

  for (const [at, onCadence] of merge(cadenceTimes(channel, closed), others)) {
    const slot = stored.get(at);
    if (slot && (slot.state !== 'scheduled' || at <= closed)) {
      yield slot;
    } else if (at <= closed) {
      const wasOnCadence = unwritten.has(at) || horizon?.downtime?.some((stretch) => hasSlotAt(stretch, at));
      if (wasOnCadence || pinned.has(at)) yield newSlot(channel, at, !wasOnCadence, now);
    } else if (pinned.has(at) || (onCadence && (slot || at >= now || unwritten.has(at)))) {
      yield slot ? { ...slot, oneOff: !onCadence } : newSlot(channel, at, !onCadence, now);
    }
  }
}

/** The past belongs to the cadence that was known then, so a new time makes no breaches behind it. */
function unwrittenTimes(horizon: Horizon | undefined, now: Instant): Set<Instant> {
  const times = new Set<Instant>();
  if (!horizon || horizon.through >= now) return times;
  for (const at of cadenceTimes(horizon, horizon.through + 1)) {
    if (at >= now) break;
    times.add(at);
  }
  return times;
}

function* merge(cadence: Iterable<Instant>, others: Instant[]): Generator<[Instant, boolean]> {
  const rest = others.toReversed();
  for (const at of cadence) {
    for (let other = rest.at(-1); other !== undefined && other <= at; other = rest.at(-1)) {
      rest.pop();
      if (other < at) yield [other, false];
    }
    yield [at, true];
  }
  for (const other of rest.reverse()) yield [other, false];
}

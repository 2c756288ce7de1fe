import { Temporal } from 'temporal-polyfill';
import { DAY, HOUR, type Instant, MINUTE, SECOND } from '../time.ts';
import { startOfDay } from './day-starts.ts';
import { wallClock } from './local-time.ts';

/** A wall-clock time, as milliseconds after midnight, on some days of the week (1 is Monday). */
export interface CadenceTime {
  days: number[];
  time: number;
  /** Its slots take only items of this category. */
  category?: string;
}
export type Cadence = CadenceTime[];

export interface Week {
  timezone: string;
  slots: Cadence;
}

const DAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];

const dayIndex = (name: string): number =>
  name.length < 3 ? -1 : DAYS.findIndex((day) => day.startsWith(name));

/** "sat,sun" or "mon-fri". A range may wrap, as "fri-mon" does. */
function parseDays(text: string): number[] | undefined {
  const days = new Set<number>();
  for (const part of text.split(',')) {
    const [first = -1, last = first, ...more] = part.split(/[-–]/).map((name) => dayIndex(name.trim()));
    if (first < 0 || last < 0 || more.length > 0) return undefined;
    for (let step = 0; step <= (last - first + 7) % 7; step++) days.add(((first + step) % 7) + 1);
  }
  return [...days].sort();
}

/** Reads "07:30", "07:30:15" or "mon-fri 18:00". */
export function parseCadenceTime(text: string): CadenceTime | undefined {
  const match = /^(?:(\D+)\s)?([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/.exec(text.trim().toLowerCase());
  if (!match) return undefined;
  const [, dayText = 'mon-sun', hour, minute, second = 0] = match;
  const days = parseDays(dayText);
  return days && { days, time: Number(hour) * HOUR + Number(minute) * MINUTE + Number(second) * SECOND };
}

/**
 * Every instant of the cadence from `from` on, in order. A time that the clocks skip moves forward by the
 * gap, a time that occurs twice fires the first time, and two times that land on one instant are one.
 */
export function* cadenceTimes({ timezone, slots }: Week, from: Instant): Generator<Instant, void> {
  if (slots.length === 0) return;
  // A zone's date can be a day behind UTC's, and a skipped time can spill over midnight from the day before that.
  let day = Math.floor(from / DAY) - 2;
  let start = startOfDay(day, timezone);
  let spilled: Instant[] = [];
  for (;;) {
    const end = startOfDay(day + 1, timezone);
    const dayOfWeek = new Date(day * DAY).getUTCDay() || 7;
    const instants = new Set(spilled);
    for (const { days, time } of slots) {
      if (!days.includes(dayOfWeek)) continue;
      instants.add(end - start === DAY ? start + time : wallClock(day * DAY + time, timezone));
    }
    const sorted = [...instants].sort((a, b) => a - b);
    yield* sorted.filter((at) => at >= from && at < end);
    spilled = sorted.filter((at) => at >= end);
    day++;
    start = end;
  }
}

/** Finds the cadence's first, second or any later instant from `from` on (0 is the first), without listing them all. */
export function cadenceTimesByPlace(week: Week, from: Instant): (place: number) => Instant {
  const perWeek = new Set(week.slots.flatMap(({ days, time }) => days.map((day) => day * DAY + time))).size;
  const start = Temporal.Instant.fromEpochMilliseconds(from).toZonedDateTimeISO(week.timezone);
  const weeks = new Map<number, Instant[]>();
  return (place) => {
    const number = Math.floor(place / perWeek);
    const times = weeks.get(number) ?? [];
    if (times.length === 0) {
      for (const at of cadenceTimes(week, start.add({ weeks: number }).epochMilliseconds))
        if (times.push(at) === perWeek) break;
      weeks.set(number, times);
    }
    return times[place % perWeek] ?? from;
  };
}

export const isOnCadence = (week: Week, at: Instant): boolean => cadenceTimes(week, at).next().value === at;

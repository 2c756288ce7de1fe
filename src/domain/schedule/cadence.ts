import { DAY, HOUR, type Instant, MINUTE, SECOND } from '../time.ts';
import { readingAt, wallClock } from './local-time.ts';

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
  let spilled: Instant[] = [];
  // A skipped time can spill over midnight from the day before.
  for (let day = Math.floor(readingAt(from - DAY, timezone) / DAY); ; day++) {
    const dayOfWeek = new Date(day * DAY).getUTCDay() || 7;
    const instants = spilled;
    for (const { days, time } of slots) {
      const at = days.includes(dayOfWeek) ? wallClock(day * DAY + time, timezone) : undefined;
      if (at !== undefined && at >= from) instants.push(at);
    }
    if (instants.length === 0) continue;
    const end = wallClock((day + 1) * DAY, timezone);
    const sorted = [...new Set(instants)].sort((a, b) => a - b);
    yield* sorted.filter((at) => at < end);
    spilled = sorted.filter((at) => at >= end);
  }
}

/** Finds the cadence's first, second or any later instant from `from` on (0 is the first), without listing them all. */
export function cadenceTimesByPlace(week: Week, from: Instant): (place: number) => Instant {
  const perWeek = new Set(week.slots.flatMap(({ days, time }) => days.map((day) => day * DAY + time))).size;
  const start = readingAt(from, week.timezone);
  const weeks = new Map<number, Instant[]>();
  return (place) => {
    const number = Math.floor(place / perWeek);
    const times = weeks.get(number) ?? [];
    if (times.length === 0) {
      const weekStart = number === 0 ? from : wallClock(start + number * 7 * DAY, week.timezone);
      for (const at of cadenceTimes(week, weekStart)) if (times.push(at) === perWeek) break;
      weeks.set(number, times);
    }
    return times[place % perWeek] ?? from;
  };
}

export const isOnCadence = (week: Week, at: Instant): boolean => cadenceTimes(week, at).next().value === at;

import { DAY, HOUR, MINUTE, SECOND } from '../../src/domain/time.ts';

/** RFC 3339, or milliseconds since the epoch. */
type Time = string | number;

/** A day on a calendar, in no zone: "2027-01-04". */
export type Day = string;

const formats = new Map<string, Intl.DateTimeFormat>();

/** "2027-01-04T09:00:00", as clocks in the zone show it. */
export function wallClock(time: Time, timeZone: string): string {
  // Swedish writes its dates as ISO 8601 does.
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  formats.set(timeZone, format);
  return format.format(new Date(time)).replace(' ', 'T');
}

export const dayOf = (time: Time, zone: string): Day => wallClock(time, zone).slice(0, 10);

export const secondOf = (time: Time, zone: string): string => wallClock(time, zone).slice(11);

/** "09:00", with seconds only when there are some. */
export const clockOf = (time: Time, zone: string): string => secondOf(time, zone).replace(/:00$/, '');

export const isDay = (text: string): boolean =>
  /^2\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));

export const addDays = (day: Day, count: number): Day =>
  new Date(Date.parse(day) + count * DAY).toISOString().slice(0, 10);

export const daysFrom = (first: Day, count: number): Day[] =>
  Array.from({ length: count }, (_, index) => addDays(first, index));

export const mondayOf = (day: Day): Day => addDays(day, -((new Date(day).getUTCDay() + 6) % 7));

const spelling = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat('en-GB', { ...options, timeZone: 'UTC' });

const WEEKDAY = spelling({ weekday: 'short' });
const DATE = spelling({ day: 'numeric', month: 'short' });
const FULL_DATE = spelling({ day: 'numeric', month: 'short', year: 'numeric' });
const MONTH = spelling({ month: 'long', year: 'numeric' });

export const nameOfMonth = (day: Day): string => MONTH.format(new Date(day));

export const weekdayOf = (day: Day): string => WEEKDAY.format(new Date(day));

export const dateOf = (day: Day): string => DATE.format(new Date(day));

export const rangeOf = (first: Day, last: Day): string =>
  FULL_DATE.formatRange(new Date(first), new Date(last));

/** "Today", "Tomorrow" or "Mon 4 Jan", with the year if it is another. */
export function nameOfDay(day: Day, today: Day): string {
  const near = ['Yesterday', 'Today', 'Tomorrow'][(Date.parse(day) - Date.parse(today)) / DAY + 1];
  const format = day.slice(0, 4) === today.slice(0, 4) ? DATE : FULL_DATE;
  return near ?? `${weekdayOf(day)} ${format.format(new Date(day))}`;
}

export const momentOf = (time: Time, zone: string, now: number): string =>
  `${nameOfDay(dayOf(time, zone), dayOf(now, zone))}, ${clockOf(time, zone)}`;

export function lengthOf(ms: number): string {
  if (ms < SECOND) return `${Math.round(ms)} ms`;
  if (ms < MINUTE) return `${Number((ms / SECOND).toFixed(1))} s`;
  if (ms < 2 * HOUR) return `${Math.round(ms / MINUTE)} min`;
  if (ms < 10 * HOUR) return `${Number((ms / HOUR).toFixed(1))} h`;
  return ms < 2 * DAY ? `${Math.round(ms / HOUR)} h` : `${Math.round(ms / DAY)} days`;
}

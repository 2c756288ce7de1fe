import { Temporal } from 'temporal-polyfill';
import type { Instant } from '../time.ts';
import { offsetsAround, zoned } from './offsets.ts';

const WRITTEN_TIME =
  /^([2-9]\d{3}|19[7-9]\d)[-/](\d\d?)[-/](\d\d?)(?:(?:T| +)(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** Reads a year-first date or time. With no offset it is in `timezone`, and with no time it is midnight. */
export function parseTime(text: string, timezone: string): { at: Instant; hasTime: boolean } | undefined {
  const [, year, month = '', day = '', hour, rest, offset] = WRITTEN_TIME.exec(text.trim()) ?? [];
  if (!year) return undefined;
  const two = (digits: string) => digits.padStart(2, '0');
  const local = `${year}-${two(month)}-${two(day)}T${two(hour ?? '0')}${rest ?? ':00'}`;
  try {
    const time = offset
      ? Temporal.Instant.from(local + offset.replace(/UTC/i, 'Z'))
      : Temporal.PlainDateTime.from(local).toZonedDateTime(timezone);
    return { at: time.epochMilliseconds, hasTime: hour !== undefined };
  } catch {
    // A well-formed time that is not on the calendar, such as 30 February.
    return undefined;
  }
}

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Temporal.ZonedDateTime(0n, name));
  } catch {
    return false;
  }
}

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

/** What a zone's clocks read, as the instant at which UTC's read the same. */
export type Reading = number;

export function readingAt(at: Instant, timezone: string): Reading {
  const { before, after, changeAt } = offsetsAround(at, timezone);
  return at + (at < changeAt ? before : after);
}

/** When a zone's clocks read so: the first time if they do twice, and later by the gap if they skip it. */
export function wallClock(reading: Reading, timezone: string): Instant {
  const { before, after, changeAt } = offsetsAround(reading, timezone);
  return reading - (reading < changeAt + Math.max(before, after) ? before : after);
}

/** "Mon 2027-01-04 09:00", with seconds when there are some or they are asked for. */
export function localTime(at: Instant, timezone: string, { seconds = false } = {}): string {
  const reading = new Date(readingAt(at, timezone));
  const [date, time = ''] = reading.toISOString().split('T');
  const shown = seconds || reading.getUTCSeconds() > 0 ? 'hh:mm:ss' : 'hh:mm';
  return `${WEEKDAYS[reading.getUTCDay()]} ${date} ${time.slice(0, shown.length)}`;
}

/** The calendar day, as "2027-01-04". */
export const localDate = (at: Instant, timezone: string): string =>
  new Date(readingAt(at, timezone)).toISOString().slice(0, -'T00:00:00.000Z'.length);

/** "2027-01-04T09:00:00+09:00" */
export const withOffset = (at: Instant, timezone: string): string =>
  zoned(at, timezone).toString({ smallestUnit: 'second', timeZoneName: 'never' });

export const endOfDay = (at: Instant, timezone: string): Instant =>
  zoned(at, timezone).add({ days: 1 }).startOfDay().epochMilliseconds - 1;

import { Temporal } from 'temporal-polyfill';
import { DAY, type Instant } from '../time.ts';

// Zone rules are slow to apply, and a day of 24 hours does not need them. Days are numbered from 1970-01-01.

const DAYS_REMEMBERED = 10_000;
const dayStarts = new Map<string, Instant>();

/** Remembered, since the keeper asks about the same few days for every channel in every round. */
export function startOfDay(day: number, timezone: string): Instant {
  const key = `${timezone} ${day}`;
  const known = dayStarts.get(key);
  if (known !== undefined) return known;
  if (dayStarts.size >= DAYS_REMEMBERED) dayStarts.clear();
  const utc = new Date(day * DAY);
  const date = new Temporal.PlainDate(utc.getUTCFullYear(), utc.getUTCMonth() + 1, utc.getUTCDate());
  const start = date.toZonedDateTime(timezone).epochMilliseconds;
  dayStarts.set(key, start);
  return start;
}

/** The instant at which UTC's clocks read what the zone's do at `at`. */
export function clockReading(at: Instant, timezone: string): Instant {
  let day = Math.floor(at / DAY);
  if (at < startOfDay(day, timezone)) day--;
  else if (at >= startOfDay(day + 1, timezone)) day++;
  const start = startOfDay(day, timezone);
  if (startOfDay(day + 1, timezone) - start === DAY) return day * DAY + at - start;
  return at + Temporal.Instant.fromEpochMilliseconds(at).toZonedDateTimeISO(timezone).offsetNanoseconds / 1e6;
}

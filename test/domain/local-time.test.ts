import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { localTime } from '../../src/domain/schedule/local-time.ts';
import { DAY, MINUTE } from '../../src/domain/time.ts';

test.each([
  ['Europe/London', '2027-03-28'],
  ['Europe/London', '2027-10-31'],
  // The clocks change at midnight, by half an hour, and by a whole day.
  ['America/Santiago', '2027-04-04'],
  ['America/Santiago', '2027-09-05'],
  ['America/Havana', '2027-11-07'],
  ['Australia/Lord_Howe', '2027-04-04'],
  ['Pacific/Apia', '2011-12-30'],
  ['Pacific/Kiritimati', '2027-01-01'],
])('times in %s around %s are those of the zone rules', (zone, date) => {
  for (let at = Date.parse(date) - 2 * DAY; at < Date.parse(date) + 2 * DAY; at += 30 * MINUTE) {
    const time = Temporal.Instant.fromEpochMilliseconds(at).toZonedDateTimeISO(zone).toPlainDateTime();
    const weekday = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'][time.dayOfWeek - 1];
    expect(localTime(at, zone, { seconds: true })).toBe(`${weekday} ${time.toString().replace('T', ' ')}`);
  }
});

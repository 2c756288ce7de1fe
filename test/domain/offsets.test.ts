import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { readingAt, wallClock } from '../../src/domain/schedule/local-time.ts';
import { DAY, MINUTE } from '../../src/domain/time.ts';

const STEP = 30 * MINUTE;

test.each([
  ['an ordinary change', 'Europe/London', '2027-10-31'],
  ['half an hour', 'Australia/Lord_Howe', '2027-10-03'],
  ['a skipped midnight', 'America/Santiago', '2027-09-05'],
  ['a skipped day', 'Pacific/Apia', '2011-12-30'],
  ['two changes a week apart', 'America/Recife', '2000-10-11'],
])('the remembered offsets agree with Temporal around %s', (_, zone, date) => {
  const offsets = new Set();
  for (let time = Date.parse(date) - 8 * DAY; time < Date.parse(date) + 8 * DAY; time += STEP) {
    const instant = Temporal.Instant.fromEpochMilliseconds(time);
    const offset = instant.toZonedDateTimeISO(zone).offsetNanoseconds / 1e6;
    const onTheClocks = instant.toZonedDateTimeISO('UTC').toPlainDateTime().toZonedDateTime(zone);
    expect([readingAt(time, zone), wallClock(time, zone)]).toEqual([
      time + offset,
      onTheClocks.epochMilliseconds,
    ]);
    offsets.add(offset);
  }
  expect(offsets.size).toBe(2);
});

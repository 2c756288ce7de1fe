import * as fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { describe, expect, test } from 'vitest';
import { cadenceTimes, parseCadenceTime } from '../../src/domain/schedule/cadence.ts';
import { parseTime } from '../../src/domain/schedule/local-time.ts';
import { DAY, rfc3339 } from '../../src/domain/time.ts';

function between(timezone, slots, from, to) {
  const times = [];
  for (const at of cadenceTimes({ timezone, slots: slots.map(parseCadenceTime) }, Date.parse(from))) {
    if (at >= Date.parse(to)) break;
    times.push(rfc3339(at));
  }
  return times;
}

describe('a cadence', () => {
  test.each([
    ['07:30', [1, 2, 3, 4, 5, 6, 7], 27_000_000],
    ['7:30:15', [1, 2, 3, 4, 5, 6, 7], 27_015_000],
    ['mon-fri 18:00', [1, 2, 3, 4, 5], 64_800_000],
    ['Sat, Sunday  00:00', [6, 7], 0],
    ['fri-mon,wed 23:59', [1, 3, 5, 6, 7], 86_340_000],
  ])('reads "%s"', (text, days, time) => expect(parseCadenceTime(text)).toEqual({ days, time }));

  test.each(['24:00', '9', '9:5', '09:60', '9am', 'mo 09:00', 'mon-tue-wed 09:00', 'mon', ''])(
    'refuses "%s"',
    (text) => expect(parseCadenceTime(text)).toBeUndefined(),
  );

  test('fires once where two times land on one instant', () => {
    expect(between('Europe/London', ['01:30', '02:30'], '2027-03-28', '2027-03-29')).toEqual([
      '2027-03-28T01:30:00Z',
    ]);
  });

  test('carries a skipped time over midnight', () => {
    expect(between('America/Nuuk', ['sat 23:30'], '2027-03-28T01:10Z', '2027-03-29')).toEqual([
      '2027-03-28T01:30:00Z',
    ]);
  });

  test('agrees with the zone rules applied to each day and time in turn', async () => {
    const zones = [
      'Europe/London',
      'America/Santiago',
      'America/Nuuk',
      'Australia/Lord_Howe',
      'Asia/Kathmandu',
    ];
    const time = fc.tuple(fc.constantFrom('00', '01', '02', '12', '23'), fc.constantFrom('00', '15', '30'));
    const changes = ['2027-03-25', '2027-04-01', '2027-09-02', '2027-09-30', '2027-10-28'];
    await fc.assert(
      fc.property(
        fc.constantFrom(...zones),
        fc.array(time, { minLength: 1 }),
        fc.constantFrom(...changes),
        (zone, parts, from) => {
          const slots = parts.map((part) => part.join(':'));
          const [start, end] = [Date.parse(from), Date.parse(from) + 5 * DAY];
          const days = Array.from({ length: 8 }, (_, index) =>
            Temporal.PlainDate.from(from).add({ days: index - 1 }),
          );
          const expected = days
            .flatMap((day) =>
              slots.map((slot) => day.toPlainDateTime(slot).toZonedDateTime(zone).epochMilliseconds),
            )
            .filter((at) => at >= start && at < end);
          expect(between(zone, slots, from, rfc3339(end))).toEqual(
            [...new Set(expected)].sort().map(rfc3339),
          );
        },
      ),
      { seed: 7, numRuns: 100 },
    );
  });
});

describe('a written time', () => {
  test.each([
    ['2027-01-05T12:00:00+01:00', '2027-01-05T11:00:00Z'],
    ['2027-01-05 12:00', '2027-01-05T03:00:00Z'],
    ['2027/1/5 9:00:30', '2027-01-05T00:00:30Z'],
    ['2027-01-05 12:00 UTC', '2027-01-05T12:00:00Z'],
    ['2027-01-05t12:00:00.250z', '2027-01-05T12:00:00.250Z'],
    ['2027-01-05', '2027-01-04T15:00:00Z'],
  ])('"%s" in Tokyo is %s', (text, at) => expect(rfc3339(parseTime(text, 'Asia/Tokyo').at)).toBe(at));

  test.each([
    '01/08/2027 09:00',
    '2027-02-30',
    '2027-01-05 25:00',
    '2027-01-05 09:00 PM',
    'tomorrow',
    '1798761600',
  ])('"%s" is not guessed at', (text) => expect(parseTime(text, 'Asia/Tokyo')).toBeUndefined());
});

import { Temporal } from 'temporal-polyfill';
import { remembered } from '../remembered.ts';
import { DAY, type Instant } from '../time.ts';

// Zone rules are slow to apply, so they are applied once for each week. No zone changes its clocks twice in nine days.

const WEEK = 7 * DAY;
const ZONES_REMEMBERED = 500;
const WEEKS_REMEMBERED = 10_000;

/** How far a zone's clocks are ahead of UTC's, on each side of the instant at which they change. */
interface Offsets {
  before: number;
  after: number;
  changeAt: Instant;
}

const zones = remembered<string, ReturnType<typeof remembered<number, Offsets>>>(ZONES_REMEMBERED);

export const zoned = (at: Instant, timezone: string) =>
  Temporal.Instant.fromEpochMilliseconds(at).toZonedDateTimeISO(timezone);

/** They hold for a day on each side of `time`, so it may be an instant or a reading of the clocks. */
export function offsetsAround(time: number, timezone: string): Offsets {
  const weeks = zones(timezone, () => remembered(WEEKS_REMEMBERED));
  return weeks(Math.floor(time / WEEK), (week) => offsetsIn(week, timezone));
}

function offsetsIn(week: number, timezone: string): Offsets {
  const [first, last] = [zoned(week * WEEK - DAY, timezone), zoned((week + 1) * WEEK + DAY, timezone)];
  const [before, after] = [first.offsetNanoseconds / 1e6, last.offsetNanoseconds / 1e6];
  const change = before === after ? null : first.getTimeZoneTransition('next');
  return { before, after, changeAt: (change ?? last).epochMilliseconds };
}

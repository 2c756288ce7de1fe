import { Temporal } from 'temporal-polyfill';
import { DAY, type Instant } from '../time.ts';

// Zone rules are slow to apply, so they are applied once for each week. No zone changes its clocks twice in nine days.

const WEEK = 7 * DAY;
const WEEKS_REMEMBERED = 10_000;

/** How far a zone's clocks are ahead of UTC's, on each side of the instant at which they change. */
interface Offsets {
  before: number;
  after: number;
  changeAt: Instant;
}

/** By zone, and then by the week's number. */
const zones = new Map<string, Map<number, Offsets>>();

export const zoned = (at: Instant, timezone: string) =>
  Temporal.Instant.fromEpochMilliseconds(at).toZonedDateTimeISO(timezone);

/** They hold for a day on each side of `time`, so it may be an instant or a reading of the clocks. */
export function offsetsAround(time: number, timezone: string): Offsets {
  const weeks = zones.get(timezone) ?? new Map<number, Offsets>();
  const week = Math.floor(time / WEEK);
  const known = weeks.get(week);
  if (known) return known;
  if (weeks.size >= WEEKS_REMEMBERED) weeks.clear();
  const [first, last] = [zoned(week * WEEK - DAY, timezone), zoned((week + 1) * WEEK + DAY, timezone)];
  const [before, after] = [first.offsetNanoseconds / 1e6, last.offsetNanoseconds / 1e6];
  const change = before === after ? null : first.getTimeZoneTransition('next');
  const offsets = { before, after, changeAt: (change ?? last).epochMilliseconds };
  zones.set(timezone, weeks.set(week, offsets));
  return offsets;
}

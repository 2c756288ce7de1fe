import { Temporal } from 'temporal-polyfill';
import { remembered } from '../remembered.ts';
import { DAY, type Instant } from '../time.ts';

// Zone rules are slow to apply, so they are applied once for each stretch of a few days. With a day on each side, a
// stretch is shorter than the least time between two changes of any zone's clocks, which is about a week.

const STRETCH = 4 * DAY;
const ZONES_REMEMBERED = 500;
const STRETCHES_REMEMBERED = 10_000;

/** How far a zone's clocks are ahead of UTC's, on each side of the instant at which they change. */
interface Offsets {
  before: number;
  after: number;
  changeAt: Instant;
}

const zones = remembered<string, ReturnType<typeof remembered<Instant, Offsets>>>(ZONES_REMEMBERED);

export const zoned = (at: Instant, timezone: string) =>
  Temporal.Instant.fromEpochMilliseconds(at).toZonedDateTimeISO(timezone);

/** They hold for a day on each side of `time`, so it may be an instant or a reading of the clocks. */
export function offsetsAround(time: number, timezone: string): Offsets {
  const stretches = zones(timezone, () => remembered(STRETCHES_REMEMBERED));
  return stretches(Math.floor(time / STRETCH) * STRETCH, (start) => offsetsFrom(start, timezone));
}

function offsetsFrom(start: Instant, timezone: string): Offsets {
  const [first, last] = [zoned(start - DAY, timezone), zoned(start + STRETCH + DAY, timezone)];
  const [before, after] = [first.offsetNanoseconds / 1e6, last.offsetNanoseconds / 1e6];
  const change = before === after ? null : first.getTimeZoneTransition('next');
  return { before, after, changeAt: (change ?? last).epochMilliseconds };
}

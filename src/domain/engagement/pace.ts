import { checksumOf } from '../checksum.ts';
import { DAY, HOUR, type Instant, MINUTE } from '../time.ts';

// A channel's posts of like age fall due at the same moment, so that they share requests. Each period divides the
// next, so the moments of the older posts are also those of the younger.

/** A post is read once in every `every` until it is `until` old. */
const FRESH = { until: 6 * HOUR, every: HOUR };
const OLDEST = { until: 90 * DAY, every: 7 * DAY };
const STAGES = [FRESH, { until: 2 * DAY, every: 6 * HOUR }, { until: 14 * DAY, every: DAY }, OLDEST];

/** Any sooner, a post would count as one that nobody liked. */
const FIRST_READ_AFTER = 30 * MINUTE;

/** Whether a post of this age is still read, but is past those that every run looks at. */
export const isPastFresh = (age: number): boolean => age > FRESH.until && age <= OLDEST.until;

export function paceOf(channel: string, now: Instant) {
  // Each channel's day and week turn at an hour of its own, so that many do not ask at once.
  const shift = Number.parseInt(checksumOf(channel).slice(0, 4), 16) * HOUR;
  const hasTurned = (every: number, since: Instant) =>
    Math.floor((since + shift) / every) !== Math.floor((now + shift) / every);

  return {
    /** The age of the oldest post that may be due, if none was at `checkedAt`. */
    reach: (checkedAt?: Instant): number =>
      (STAGES.findLast(({ every }) => checkedAt === undefined || hasTurned(every, checkedAt)) ?? FRESH).until,
    isDue(publishedAt: Instant, askedAt?: Instant): boolean {
      const age = now - publishedAt;
      const stage = STAGES.find(({ until }) => age < until);
      if (!stage) return false;
      return askedAt === undefined ? age >= FIRST_READ_AFTER : hasTurned(stage.every, askedAt);
    },
  };
}

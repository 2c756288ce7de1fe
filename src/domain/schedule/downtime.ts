import type { Instant } from '../time.ts';
import { cadenceTimes, isOnCadence, type Week } from './cadence.ts';

/** A stretch in which nothing ran, and whose slots have no rows yet. It keeps the cadence that was known then. */
export interface Downtime extends Week {
  after: Instant;
  through: Instant;
}

export function* timesOf(stretch: Downtime): Generator<Instant, void> {
  for (const at of cadenceTimes(stretch, stretch.after + 1)) {
    if (at > stretch.through) return;
    yield at;
  }
}

export const hasSlotAt = (stretch: Downtime, at: Instant): boolean =>
  stretch.after < at && at <= stretch.through && isOnCadence(stretch, at);

/** The downtime up to `now`. Any beyond it was noted by a clock that was set ahead, and never was. */
export const downtimeBefore = (now: Instant, downtime: Downtime[] = []): Downtime[] =>
  downtime
    .map((stretch) => ({ ...stretch, through: Math.min(stretch.through, now) }))
    .filter(({ after, through }) => after < through);

import { HOUR, MINUTE } from '../../domain/time.ts';
import { learnLimits } from '../../runtime/limits.ts';
import type { Job } from '../job.ts';

/** Keeps the limits of a channel's server at hand, for the gates and for an intake that cannot reach it. */
export const learnLimitsJob: Job = {
  does: "learn its server's limits",
  scope: 'channel',
  every: { local: 10 * MINUTE, aws: HOUR },
  urgency: 'beside_steps',
  run: (runtime, channel) => learnLimits(runtime, channel),
};

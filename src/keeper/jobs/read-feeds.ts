import { MINUTE } from '../../domain/time.ts';
import { readFeed } from '../../operations/feeds/read-feed.ts';
import type { SideJob } from '../job.ts';

/**
 * Reads a feed if it is due. Otherwise it is one read of the store. It is not among `JOBS`, since it waits on
 * strangers' servers: on AWS it has a function of its own, and on one machine a line of its own.
 */
export const readFeedsJob: SideJob = {
  does: 'read the feed',
  scope: 'feed',
  every: { local: MINUTE, aws: MINUTE },
  urgency: 'when_quiet',
  run: (runtime, feed, mayGoOn) => readFeed(runtime, feed, { ifDue: true, mayGoOn }),
};

import { HOUR } from '../../domain/time.ts';
import { tidyTally } from '../../store/rows/queue/recount.ts';
import type { Job } from '../job.ts';

/** Every change of the queue does this too. The job is for a channel in which only slots run. */
export const tidyTallyJob: Job = {
  does: 'count the items',
  scope: 'channel',
  every: { local: HOUR, aws: HOUR },
  urgency: 'when_quiet',
  run: ({ store }, channel) => tidyTally(store, channel.name),
};

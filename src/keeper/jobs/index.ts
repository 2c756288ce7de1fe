import type { Job } from '../job.ts';
import { closeOverdueJob } from './close-overdue.ts';
import { deliverNoticesJob } from './deliver-notices.ts';
import { learnLimitsJob } from './learn-limits.ts';
import { migrateJob, rederiveHistoryJob } from './migrate.ts';
import { planSlotsJob } from './plan-slots.ts';
import { readEngagementJob } from './read-engagement.ts';
import { recordDowntimeJob } from './record-downtime.ts';
import { restartStalledJob } from './restart-stalled.ts';
import { sendMessagesJob } from './send-messages.ts';
import { tidyTallyJob } from './tidy-tally.ts';
import { watchJob } from './watch.ts';

/** All that the keeper does, on both hosts. Those that slots depend on run first, and otherwise this is the order. */
export const JOBS: Job[] = [
  planSlotsJob,
  closeOverdueJob,
  deliverNoticesJob,
  restartStalledJob,
  recordDowntimeJob,
  learnLimitsJob,
  watchJob,
  migrateJob,
  rederiveHistoryJob,
  tidyTallyJob,
  // After those, so that it sends what they have announced, and a notifier that hangs holds up none of them.
  sendMessagesJob,
  // Last, since nothing is less urgent.
  readEngagementJob,
];

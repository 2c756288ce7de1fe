import { MINUTE } from '../../domain/time.ts';
import { closeOverdue } from '../../steps/overdue.ts';
import type { Job } from '../job.ts';

/** Gives an outcome to each slot past its deadline, and settles a send that is in doubt. */
export const closeOverdueJob: Job = {
  scope: 'channel',
  every: { local: MINUTE, aws: 5 * MINUTE },
  whileSlotOpen: true,
  urgency: 'before_steps',
  run: (runtime, channel) => closeOverdue(runtime, channel.name),
};

import { MINUTE } from '../../domain/time.ts';
import { planSlots } from '../../operations/channels/plan-slots.ts';
import type { Job } from '../job.ts';

/** Writes slots and their timers. They reach two days ahead, so this can wait a few minutes. */
export const planSlotsJob: Job = {
  scope: 'channel',
  every: { local: MINUTE, aws: 5 * MINUTE },
  urgency: 'before_steps',
  run: planSlots,
};

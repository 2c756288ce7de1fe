import { MINUTE } from '../../domain/time.ts';
import { deliver } from '../../runtime/notices.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listNotices } from '../../store/rows/outbox.ts';
import type { Job } from '../job.ts';

/** Hands the observer the notices that a step left in the channel's outbox. */
export const deliverNoticesJob: Job = {
  scope: 'channel',
  every: { local: MINUTE, aws: 5 * MINUTE },
  whileSlotOpen: true,
  urgency: 'before_steps',
  async run(runtime, channel) {
    // A newer notice is probably still in the hands of the function that wrote it.
    const abandoned = runtime.clock.now() - runtime.stallAfter;
    await deliver(runtime, await listNotices(new Transaction(runtime.store), channel.name, abandoned));
  },
};

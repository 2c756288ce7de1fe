import type { Channel } from '../../domain/schedule/channel.ts';
import { deadlineOf, executionName, isFinal, type Slot } from '../../domain/slot-run/slot.ts';
import { MINUTE, span } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { withSlot } from '../../runtime/stored-ledger.ts';
import type { Job } from '../job.ts';
import { listOpenSlots } from '../open-slots.ts';

/** Starts a new execution for each slot whose timer was lost or whose execution died. A wrong guess is harmless. */
export const restartStalledJob: Job = {
  scope: 'channel',
  every: { local: MINUTE, aws: 5 * MINUTE },
  whileSlotOpen: true,
  // Until the due steps have run, a slot that is merely late looks dead.
  urgency: 'after_steps',
  run: restartStalled,
};

async function restartStalled(runtime: Runtime, channel: Channel): Promise<void> {
  const now = runtime.clock.now();
  const isStalled = (slot: Slot) =>
    !isFinal(slot) && slot.dueAt + runtime.stallAfter < now && now < deadlineOf(slot, channel);
  for (const { id } of (await listOpenSlots(runtime, channel)).filter(isStalled)) {
    const restarted = await withSlot(runtime, id, async (ledger, slot) => {
      if (!isStalled(slot) || slot.state === 'unconfirmed') return undefined;
      const message = `Restarted by the keeper: its next step was ${span(now - slot.dueAt)} overdue.`;
      return ledger.moveSlot(slot, {
        set: { restarts: slot.restarts + 1, dueAt: now },
        code: 'restarted',
        message,
      });
    });
    if (restarted) await runtime.timers.set({ name: executionName(restarted), slotId: id, at: now });
  }
}

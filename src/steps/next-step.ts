import { isChoosing } from '../domain/slot-run/selection.ts';
import type { Slot, SlotState } from '../domain/slot-run/slot.ts';
import { type Instant, rfc3339 } from '../domain/time.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { channelNamed } from '../settings/schema.ts';

/** What a task hands back to the state machine. It carries ids and a sentence, never content. */
export interface StepResult {
  slotId: string;
  /** The name of the state to enter. */
  next: Exclude<SlotState, 'scheduled'> | 'wait_to_open' | 'wait_for_stock' | 'wait_to_send' | 'removed';
  wakeAt?: string;
  itemId?: string;
  check?: string;
  reason: string;
}

export type Step = (runtime: Runtime, slotId: string) => Promise<StepResult>;

/** Only the first attempt wakes early. A retry must not come before the destination said it might. */
export const wakeTime = ({ wakeEarly }: Runtime, slot: Slot): Instant =>
  slot.trouble ? slot.dueAt : slot.dueAt - wakeEarly;

/** Follows from the stored slot alone, so any execution, entering at any state, finds the same way on. */
export function nextStep(runtime: Runtime, slotId: string, slot: Slot | undefined): StepResult {
  if (!slot) return { slotId, next: 'removed', reason: 'The slot left the schedule before it opened.' };
  const channel = channelNamed(runtime.settings, slot.channel);
  const { state, itemId, check, detail } = slot;
  const story = { slotId, itemId, check, reason: slot.reason ? `${slot.reason}: ${detail}` : detail };
  const wait = (next: StepResult['next'], at: Instant) => ({ ...story, next, wakeAt: rfc3339(at) });

  if (state === 'scheduled') return wait('wait_to_open', slot.resting ? slot.at : slot.at - channel.lead);
  if (isChoosing(slot, channel, runtime.clock.now())) return { ...story, next: state };
  if (state === 'substitute_search') return wait('wait_for_stock', slot.at);
  if (state === 'in_flight') return wait('wait_to_send', wakeTime(runtime, slot));
  return { ...story, next: state };
}

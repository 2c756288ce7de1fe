import { isChoosing } from '../domain/slot-run/selection.ts';
import type { Slot } from '../domain/slot-run/slot.ts';
import { type Instant, rfc3339 } from '../domain/time.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { channelNamed } from '../settings/schema.ts';

/**
 * The states that a task may name as next. An execution on AWS keeps the definition that it began with, but calls
 * the newest functions. So a name may be added only once a release has been out whose definition has a rule for it.
 */
export const NEXT_STEPS = [
  'wait_to_open',
  'substitute_search',
  'wait_for_stock',
  'in_flight',
  'wait_to_send',
  'published',
  'substituted',
  'unconfirmed',
  'breached',
  'skipped',
  'removed',
] as const;

/** What a task hands back to the state machine. It carries ids and a sentence, never content. */
export interface StepResult {
  slotId: string;
  /** The state that the stored slot has reached. */
  next: (typeof NEXT_STEPS)[number];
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

import { parseSlotId } from '../../domain/slot-run/slot.ts';
import type { Instant } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { channelNamed } from '../../settings/schema.ts';
import type { Execution, Executions } from './executions.ts';

/** How many slots can do their reading within the runtime's own `wakeEarly`. */
const SLOTS_PER_MULTIPLE = 100;
const LARGEST_MULTIPLE = 20;
/** A count reads every slot of a burst, so it serves the others for this many milliseconds. */
const COUNT_LASTS = 100;

export type WakeEarly = (runtime: Runtime, execution: Execution) => number;

/** Slots that share a time do their reading one after another, so the more they are, the earlier they wake. */
export function wakeEarlyAmong(executions: Executions): WakeEarly {
  let last: { at: Instant; countedAt: Instant; count: number } | undefined;

  return ({ wakeEarly, clock, settings }, { name, state, input }) => {
    const slot = parseSlotId(String(input.slotId));
    if (!slot) return wakeEarly;
    const now = clock.now();
    if (last?.at !== slot.at || Math.abs(now - last.countedAt) >= COUNT_LASTS)
      last = { at: slot.at, countedAt: now, count: executions.countAt(slot.at) };
    const multiple = Math.min(Math.ceil(last.count / SLOTS_PER_MULTIPLE), LARGEST_MULTIPLE);
    if (multiple <= 1) return wakeEarly;
    // A slot that is awake holds its channel, so it goes back to sleep if an earlier one has a step to take first.
    if (state === 'dispatch' && executions.nextDue(slot.channel, slot.at)?.name !== name) return wakeEarly;
    // A `post-now` that comes meanwhile has to wait, and must not miss its deadline by that.
    const { grace } = channelNamed(settings, slot.channel);
    return Math.min(wakeEarly * multiple, grace / 2);
  };
}

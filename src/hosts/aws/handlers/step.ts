import * as z from 'zod';
import { parseSlotId, type SlotEvent } from '../../../domain/slot-run/slot.ts';
import type { Observer } from '../../../runtime/runtime.ts';
import type { Step } from '../../../steps/next-step.ts';
import { type LambdaContext, openHost } from '../host.ts';
import { staggerOf } from '../parameter-quota.ts';

class MalformedInput extends Error {
  // Step Functions shows this name, and a minified class has none of its own.
  override readonly name = 'MalformedInput';
}

/** The rest of a task's input is the last step's result, which no step trusts. */
const taskInput = z.object({ slotId: z.string().refine(parseSlotId) });

function slotIdOf(input: unknown): string {
  const { data } = taskInput.safeParse(input);
  if (data) return data.slotId;
  const found = JSON.stringify(input ?? null).slice(0, 200);
  throw new MalformedInput(
    `Expected an input such as {"slotId":"posts-20270104T090000Z"}, but found ${found}.`,
  );
}

/** These keep a task's output far inside the 256 KiB past which its execution would fail. */
const ENTRIES_SHOWN = 30;
const REASON_LENGTH = 1000;

const entryView = ({ to, itemId, check, message }: SlotEvent) => ({
  to,
  itemId,
  check,
  reason: message.slice(0, REASON_LENGTH),
});

/** The handler of one of the state machine's tasks. Its output lists what the step added to the slot's trail. */
export function stepHandler(step: Step, { invoke } = openHost()) {
  return async (input: unknown, context?: LambdaContext) => {
    const slotId = slotIdOf(input);
    return invoke({ slotId, requestId: context?.awsRequestId }, async (runtime) => {
      const entries: SlotEvent[] = [];
      const transition: Observer['transition'] = (slot, event) => {
        if (slot.id === slotId) entries.push(event);
        runtime.observer.transition(slot, event);
      };
      const wakeEarly = runtime.wakeEarly + staggerOf(runtime.settings, slotId);
      const result = await step(
        { ...runtime, wakeEarly, observer: { ...runtime.observer, transition } },
        slotId,
      );
      return { ...result, trail: entries.slice(-ENTRIES_SHOWN).map(entryView) };
    });
  };
}

import { type Instant, SECOND } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { dispatch } from '../../steps/dispatch.ts';
import { draftCheck } from '../../steps/draft-check.ts';
import type { Step } from '../../steps/next-step.ts';
import { select } from '../../steps/select.ts';
import { SLOT_MACHINE, type State } from './definition.ts';

// Runs the state machine's definition wherever Step Functions does not: in the local engine, the simulation and
// the tests. It takes a state at a time, so the caller can store an execution at a wait and take it up later.

/** What passes from one state to the next. */
export type Data = Record<string, unknown>;

/** Where an execution stands. With no `state` it has not started, and is only a timer. */
export interface Cursor {
  state?: string;
  input: Data;
  /** When it may go on. This is 0 unless it has just come through a Wait state. */
  wakeAt: Instant;
}

export type Ending = { status: 'SUCCEEDED' } | { status: 'FAILED'; error: string; cause?: unknown };

/** What stands in for Lambda. */
export interface Tasks {
  invoke(resource: string, input: Data): Promise<Data>;
  /** Waits before a retry. Without it, a task is tried again at once. */
  backOff?(milliseconds: number): Promise<void>;
}

/** The error of the Fail state that every Choice has as its Default. */
export const UNKNOWN_STEP = 'UnknownStep';

/** Runs one state. A task that is out of retries throws its last error, and a redrive runs the same cursor again. */
export async function runState(
  cursor: Cursor,
  tasks: Tasks,
  machine = SLOT_MACHINE,
): Promise<Cursor | Ending> {
  const { state: name = machine.StartAt, input } = cursor;
  const state = machine.States[name];
  if (!state) throw new Error(`The state machine has no state called ${name}.`);
  switch (state.Type) {
    case 'Task':
      return { state: state.Next, input: await runTask(state, input, tasks), wakeAt: 0 };
    case 'Choice': {
      const rule = state.Choices.find((each) =>
        ('Or' in each ? each.Or : [each]).some(
          ({ Variable, StringEquals }) => input[Variable] === StringEquals,
        ),
      );
      return { state: rule?.Next ?? state.Default, input, wakeAt: 0 };
    }
    case 'Wait': {
      const wakeAt = Date.parse(String(input[state.TimestampPath]));
      if (Number.isNaN(wakeAt)) throw new Error(`The state ${name} was given no time to wait for.`);
      return { state: state.Next, input, wakeAt };
    }
    case 'Succeed':
      return { status: 'SUCCEEDED' };
    case 'Fail':
      return {
        status: 'FAILED',
        error: state.Error,
        cause: state.CausePath ? input[state.CausePath] : state.Cause,
      };
  }
}

async function runTask({ Resource, Retry: [retry] }: State & { Type: 'Task' }, input: Data, tasks: Tasks) {
  for (let retries = 0; ; retries++) {
    try {
      return await tasks.invoke(Resource, input);
    } catch (error) {
      if (retries === retry.MaxAttempts) throw error;
      await tasks.backOff?.(retry.IntervalSeconds * SECOND * 2 ** retries);
    }
  }
}

/** The steps behind the placeholders that a deployment fills with the functions' ARNs. */
const STEPS: Record<string, Step> = {
  SelectFunctionArn: select,
  DraftCheckFunctionArn: draftCheck,
  DispatchFunctionArn: dispatch,
};

/** Runs the tasks in this process. They are retried at once, since a step that waits holds up its channel. */
export const stepsOn = (runtime: Runtime): Tasks => ({
  async invoke(resource, { slotId }) {
    const step = STEPS[resource.slice('${'.length, -'}'.length)];
    if (!step) throw new Error(`No step stands behind ${resource}.`);
    return { ...(await step(runtime, String(slotId))) };
  },
});

/** Runs an execution in this process as far as its next wait. It gives nothing if the execution has ended. */
export async function runToWait(runtime: Runtime, cursor: Cursor): Promise<Cursor | undefined> {
  const next = await runState(cursor, stepsOn(runtime));
  if (!('status' in next)) return next.wakeAt === 0 ? runToWait(runtime, next) : next;
  if (next.status === 'FAILED' && next.error === UNKNOWN_STEP) throw new Error(String(next.cause));
  return undefined;
}

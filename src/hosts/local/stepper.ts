import { StateMachine } from 'aws-local-stepfunctions';
import slotMachine from '../../../statemachines/slot.asl.json' with { type: 'json' };
import type { Runtime } from '../../runtime/runtime.ts';
import { dispatch } from '../../steps/dispatch.ts';
import { draftCheck } from '../../steps/draft-check.ts';
import type { Step } from '../../steps/next-step.ts';
import { select } from '../../steps/select.ts';
import type { Cursor } from './executions.ts';

interface State {
  Type: 'Task' | 'Choice' | 'Wait' | 'Succeed' | 'Fail';
  Resource?: string;
  TimestampPath?: string;
  Next?: string;
  Default?: string;
  Choices?: { Next: string }[];
  Catch?: { Next: string }[];
}

const definition = slotMachine as { StartAt: string; States: Record<string, State> };

/** The steps behind the placeholders that a deployment fills with the functions' ARNs. */
const STEPS: Record<string, Step> = {
  SelectFunctionArn: select,
  DraftCheckFunctionArn: draftCheck,
  DispatchFunctionArn: dispatch,
};

// The interpreter needs this, and Node 20 lacks it.
(Promise as { withResolvers?: unknown }).withResolvers ??= () => {
  const settlers = {};
  const promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
  return { ...settlers, promise };
};

/**
 * The interpreter cannot stop and resume, so each state becomes a machine of its own, in which every state that
 * could follow is a stub that reports its name. The place in the definition is then ours to store.
 */
function isolate(name: string, state: State): StateMachine {
  const { Next, Default, Choices = [], Catch = [] } = state;
  const stubs = [Next ?? [], Default ?? [], [...Choices, ...Catch].map((rule) => rule.Next)]
    .flat()
    .map((next) => [next, { Type: 'Pass', Parameters: { state: next, 'input.$': '$' }, End: true }]);
  const States = { ...Object.fromEntries(stubs), [name]: state };
  return new StateMachine({ StartAt: name, States }, { validationOptions: { noValidate: true } });
}

const machines = new Map(
  Object.entries(definition.States).map(([name, state]) => [name, isolate(name, state)]),
);

/** Runs one state of the definition. It returns nothing when the execution has ended. */
export async function runState(runtime: Runtime, cursor: Cursor): Promise<Cursor | undefined> {
  const { state: name = definition.StartAt, input } = cursor;
  const state = definition.States[name];
  const machine = machines.get(name);
  if (!state || !machine) throw new Error(`The state machine has no state called ${name}.`);
  if (state.Type === 'Succeed' || state.Type === 'Fail') return undefined;

  const step = STEPS[state.Resource?.slice(2, -1) ?? ''];
  const handler = async (event: unknown) => {
    if (!step) throw new Error(`The task ${name} has no local handler.`);
    return JSON.parse(JSON.stringify(await step(runtime, (event as { slotId: string }).slotId)));
  };
  const overrides = {
    // Every state gets one: for a task without it, the interpreter would call the real Lambda service.
    taskResourceLocalHandlers: { [name]: handler },
    waitTimeOverrides: { [name]: 0 },
    retryIntervalOverrides: { [name]: 0 },
  };
  const next: unknown = await machine.run(input as Parameters<StateMachine['run']>[0], { overrides }).result;
  const until =
    state.TimestampPath && (input as Record<string, string>)[state.TimestampPath.slice('$.'.length)];
  return { ...(next as Cursor), wakeAt: until ? Date.parse(until) : 0 };
}

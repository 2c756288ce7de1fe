import { StateMachine } from 'aws-local-stepfunctions';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { definitionSchema } from '../../src/hosts/local/definition.ts';
import { runState } from '../../src/hosts/local/stepper.ts';
import { NEXT_STEPS } from '../../src/steps/next-step.ts';
import definition from '../../statemachines/slot.asl.json' with { type: 'json' };

// Holds the stepper to another interpreter of the language. Each runs the real definition, with tasks that give
// the answers of a script, and the two must agree on every state, input, time and ending.

const START = Date.parse('2027-01-04T09:00:00Z');
const INPUT = { slotId: 'posts-20270104T090000Z' };
const FAIL = 'fail';

/** The answers that lead an execution to each task. */
const WAYS_IN = {
  scheduled: [],
  substitute_search: ['substitute_search'],
  in_flight: ['in_flight'],
  dispatch: ['in_flight', 'wait_to_send'],
};

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Runs `interpret` on a clock of its own. A task past the script's end answers `skipped`. */
async function play(script, interpret) {
  vi.setSystemTime(START);
  const calls = [];
  async function task(input) {
    const next = script[calls.length] ?? 'skipped';
    calls.push({ input, at: Date.now() - START });
    if (next === FAIL) throw new Error(`Call ${calls.length} failed.`);
    return { ...INPUT, next, wakeAt: new Date(Date.now() + 60_000).toISOString(), reason: `Told ${next}.` };
  }
  const run = interpret(task);
  await vi.advanceTimersByTimeAsync(600_000);
  return { calls, ...(await run) };
}

async function stepper(task) {
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const tasks = { invoke: (_, input) => task(input), backOff: sleep };
  const states = [];
  let cursor = { input: INPUT };
  try {
    while (!cursor.status) {
      states.push(cursor.state ?? definition.StartAt);
      cursor = await runState(cursor, tasks);
      if (cursor.wakeAt) await sleep(cursor.wakeAt - Date.now());
    }
    return { states, ending: cursor };
  } catch ({ name, message }) {
    return { states, ending: { status: 'FAILED', error: name, cause: message } };
  }
}

async function library(task) {
  // Every state gets a handler: for a task without one, the library would call the real Lambda service.
  const handlers = Object.fromEntries(Object.keys(definition.States).map((name) => [name, task]));
  const machine = new StateMachine(definition, { validationOptions: { noValidate: true } });
  const { result, eventLogs } = machine.run(INPUT, { overrides: { taskResourceLocalHandlers: handlers } });
  const ending = await result.then(
    () => ({ status: 'SUCCEEDED' }),
    ({ cause: { name, cause, message } }) => ({ status: 'FAILED', error: name, cause: cause ?? message }),
  );
  const events = await Array.fromAsync(eventLogs);
  return {
    states: events.filter(({ type }) => type === 'StateEntered').map(({ state }) => state.name),
    ending,
  };
}

test('the scripts reach every task', async () => {
  const tasks = Object.keys(definition.States).filter((name) => definition.States[name].Type === 'Task');
  for (const task of tasks) expect((await play(WAYS_IN[task], stepper)).states.at(-3)).toBe(task);
});

test.each(Object.entries(WAYS_IN))(
  'the stepper agrees with the library on every path from %s',
  async (_, way) => {
    const answers = [...NEXT_STEPS, 'no_such_step'].map((next) => [next]);
    const failures = [1, 2, 3, 4, 5].map((count) => Array(count).fill(FAIL));
    // A state that is entered again has all its retries again.
    const failingTwice = [...failures[3], 'wait_to_send', ...failures[3]];
    for (const rest of [...answers, ...failures, failingTwice]) {
      const script = [...way, ...rest];
      expect(await play(script, stepper), script.join(' ')).toEqual(await play(script, library));
    }
  },
);

test('a definition that uses more of the language than the stepper runs is refused', () => {
  const scheduled = { ...definition.States.scheduled, ResultPath: '$.result' };
  const changed = { ...definition, States: { ...definition.States, scheduled } };
  expect(() => definitionSchema.parse(changed)).toThrow(/ResultPath/);
});

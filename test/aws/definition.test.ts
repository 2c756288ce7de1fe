import { readFileSync } from 'node:fs';
import validate from 'asl-validator';
import { expect, test } from 'vitest';
import { advance, SLOT_STATES } from '../../src/domain/slot-run/slot.ts';
import { runState } from '../../src/hosts/local/stepper.ts';
import { NEXT_STEPS } from '../../src/steps/next-step.ts';

const source = readFileSync(new URL('../../statemachines/slot.asl.json', import.meta.url), 'utf8');

test('the definition is valid once its functions are filled in', () => {
  const filled = source.replace(/\$\{(\w+)\}/g, 'arn:aws:lambda:us-east-1:123456789012:function:$1');
  const { isValid, errors } = validate(JSON.parse(filled));
  expect({ isValid, errors }).toEqual({ isValid: true, errors: [] });
});

const { States } = JSON.parse(source);
const TASKS = Object.keys(States).filter((name) => States[name].Type === 'Task');
const pathsFrom = (task) => States[States[task].Next].Choices.map(({ Next }) => Next);

/** The state that a slot is in, while its execution is in one of another name. */
const STAGES = {
  wait_to_open: 'scheduled',
  removed: 'scheduled',
  wait_for_stock: 'substitute_search',
  wait_to_send: 'in_flight',
  dispatch: 'in_flight',
};
const stageOf = (name) => STAGES[name] ?? name;

function isLegal(state, to) {
  try {
    return Boolean(advance({ state, seq: 1 }, { to, reason: '' }, 0));
  } catch {
    return false;
  }
}

test('each task has a choice of its own', () => {
  expect(TASKS.map((task) => States[States[task].Next].Type)).toEqual(Array(4).fill('Choice'));
  expect(new Set(TASKS.map((task) => States[task].Next)).size).toBe(4);
});

test("the graph's paths are the slot's table of transitions", () => {
  const drawn = TASKS.flatMap((task) => pathsFrom(task).map((to) => `${stageOf(task)} > ${stageOf(to)}`));
  // The keeper settles an unconfirmed slot, after its execution has ended.
  const table = SLOT_STATES.filter((from) => from !== 'unconfirmed').flatMap((from) =>
    SLOT_STATES.filter((to) => isLegal(from, to)).map((to) => `${from} > ${to}`),
  );
  // No transition: a slot missed by a clock that ran ahead is deleted, and written anew under its execution.
  expect(new Set(drawn)).toEqual(new Set([...table, 'substitute_search > scheduled']));
});

test.each(TASKS)(
  'an execution that enters at %s catches up with its slot, wherever that is',
  async (task) => {
    // The drafting checks never leave an item unchecked. Any other answer can come of another execution's work.
    for (const next of NEXT_STEPS.filter((name) => name !== 'in_flight' || task !== 'in_flight')) {
      const invoke = async () => ({ next, wakeAt: '2027-01-04T09:00:00Z' });
      const entered = [];
      let cursor = { state: task, input: {} };
      do {
        cursor = await runState(cursor, { invoke });
        entered.push(cursor.state);
      } while (cursor.state && cursor.state !== next && entered.length < 6);
      expect(entered.at(-1), entered.join(' ')).toBe(next);
    }
  },
);

test('executions that began under the first release carry on', () => {
  // On AWS they keep its definition, which has a rule for these and no others.
  const known = `in_flight substitute_search wait_to_open wait_for_stock wait_to_send
    published substituted skipped removed unconfirmed breached`;
  expect(known.split(/\s+/)).toEqual(expect.arrayContaining([...NEXT_STEPS]));
  // On one machine they are stored at a wait, under the name of the task that follows it.
  expect(TASKS).toEqual(expect.arrayContaining(['scheduled', 'substitute_search', 'dispatch']));
});

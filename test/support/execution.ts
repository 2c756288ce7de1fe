import { runState, stepsOn } from '../../src/hosts/local/stepper.ts';

/** Runs one execution of the definition to its end, with no keeper beside it. It gives the states entered. */
export async function execute(runtime, slotId) {
  const states = [];
  let cursor = { state: 'scheduled', input: { slotId }, wakeAt: 0 };
  while (!('status' in cursor)) {
    states.push(cursor.state);
    await runtime.clock.sleepUntil(cursor.wakeAt);
    cursor = await runState(cursor, stepsOn(runtime));
  }
  if (cursor.error === 'UnknownStep') throw new Error(`No rule follows ${states.at(-2)}.`);
  return states;
}

/** Changes some of the store's methods. `change` is given the store as it was. */
export function alterStore(world, change) {
  const { store } = world.runtime;
  world.runtime.store = { ...store, ...change(store) };
}

/** Cadence times for Mondays only: `count` of them, `seconds` apart. */
export const mondayTimes = (count, seconds, from = '09:00') =>
  Array.from({ length: count }, (_, n) => {
    const time = new Date(Date.parse(`1970-01-01T${from}Z`) + n * seconds * 1000);
    return `mon ${time.toISOString().slice(11, 19)}`;
  });

import { MINUTE, SECOND } from '../../src/domain/time.ts';
import { SLOT_MACHINE } from '../../src/hosts/local/definition.ts';
import { type Cursor, runState, stepsOn, type Tasks, UNKNOWN_STEP } from '../../src/hosts/local/stepper.ts';
import { Actor, Injected } from './actor.ts';
import { runtimeFor } from './runtime.ts';
import type { World } from './world.ts';

/** One execution of the state machine, with the timing of Step Functions and the faults of Lambda. */
export async function execute(world: World, name: string, slotId: string): Promise<void> {
  const { timeline, weather, random, journal } = world;
  const who = name.replace(/^.*T/, '');
  journal.count('work: executions');

  /** Gives nothing if the execution was aborted, or its task ran out of retries. */
  async function take(cursor: Cursor, state: string) {
    if (SLOT_MACHINE.States[state]?.Type === 'Task' && weather.strikes('aborted execution', who)) return;
    return runState(cursor, functionsOf(world, `${who} ${state}`, slotId)).catch((error: unknown) => {
      if (!(error instanceof Injected)) journal.fail('error', `${who} ${state} threw ${error}`);
    });
  }

  for (let cursor: Cursor = { input: { slotId }, wakeAt: 0 }, last = ''; ; ) {
    const { state = SLOT_MACHINE.StartAt } = cursor;
    const next = await take(cursor, state);
    if (!next) {
      if (!weather.strikes('redrive', who)) return;
      await timeline.sleep(random.spread(SECOND, 10 * MINUTE));
    } else if ('status' in next) {
      if (next.status === 'FAILED' && next.error === UNKNOWN_STEP)
        journal.fail('error', `${who}: ${last} has no rule for ${cursor.input.next}.`);
      return journal.count(`executions ended: ${state}`);
    } else {
      [cursor, last] = [next, state];
      // A Wait state drops milliseconds.
      if (next.wakeAt > 0) await timeline.at(Math.floor(next.wakeAt / SECOND) * SECOND);
    }
  }
}

const functionsOf = (world: World, who: string, slotId: string): Tasks => ({
  async invoke(resource, input) {
    await world.timeline.sleep(world.random.spread(5, 100));
    const actor = new Actor(world, who, { slotId });
    const output = await actor.run(() => stepsOn(runtimeFor(actor)).invoke(resource, input));
    if (!output) throw new Injected('the function failed');
    return output;
  },
  backOff: (milliseconds) => world.timeline.sleep(world.weather.lasts(milliseconds)),
});

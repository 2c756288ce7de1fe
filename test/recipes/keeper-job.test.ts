import { setImmediate } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { MINUTE } from '../../src/domain/time.ts';
import { keeperHandler } from '../../src/hosts/aws/handlers/keeper.ts';
import { Engine } from '../../src/hosts/local/engine.ts';
import { JOBS } from '../../src/keeper/jobs/index.ts';
import { monday } from '../support/posting.ts';
import { openWorld } from '../support/world.ts';

const toy = { runs: [], fails: false };

// The recipe: a job, and its line in the list.
const rollCall = {
  does: 'call the roll',
  scope: 'channel',
  every: { local: 2 * MINUTE, aws: 3 * MINUTE },
  urgency: 'when_quiet',
  async run({ clock }, channel) {
    if (toy.fails) throw new Error('Nobody answered.');
    toy.runs.push(`${channel.name} ${new Date(clock.now()).toISOString().slice(11, 19)}`);
  },
};

beforeEach(() => {
  Object.assign(toy, { runs: [], fails: false });
  JOBS.push(rollCall);
});
afterEach(() => void JOBS.pop());

async function eachMinute(world, minutes, round) {
  for (let n = 0; n < minutes; n++) {
    await round();
    world.clock.set(world.clock.now() + MINUTE);
  }
}

test('a new job runs on one machine, as often as it says', async () => {
  const world = await openWorld('sqlite');
  await eachMinute(world, 5, () => world.wakeAt(world.clock.now()));
  expect(toy.runs).toEqual(['posts 08:00:00', 'posts 08:02:00', 'posts 08:04:00']);
});

test('a new job runs on AWS, as often as it says', async () => {
  const world = await openWorld('sqlite');
  const outlets = { logger: { info() {} }, emit() {} };
  const handler = keeperHandler({ source: {}, invoke: (_, run) => run(world.runtime, outlets) });
  await eachMinute(world, 7, () => handler({ scheduled: true }));
  expect(toy.runs).toEqual(['posts 08:00:00', 'posts 08:03:00', 'posts 08:06:00']);
});

test('a job that wants quiet gives way to a slot that is about to send', async () => {
  const world = await openWorld('sqlite');
  await world.import(['a']);
  await world.runUntil(monday('08:59:59'));
  toy.runs.length = 0;
  const stop = new AbortController();
  const { sleepUntil } = world.clock;
  world.clock.sleepUntil = async (time) => {
    for (let turn = 0; turn < 3; turn++) await setImmediate();
    if (toy.runs.length > 0) stop.abort();
    await sleepUntil(time);
  };
  await new Engine(() => world.runtime, world.executions).run(stop.signal);
  expect(world.files()).toEqual(['a.md']);
  expect(toy.runs).toEqual([expect.stringMatching(/^posts 09:/)]);
});

test('its failure is reported by name, and costs no slot', async () => {
  const world = await openWorld('sqlite');
  toy.fails = true;
  await world.import(['a']);
  await world.runUntil(monday('09:00'));
  expect(world.files()).toEqual(['a.md']);
  expect(new Set(world.errors.splice(0).map(({ message }) => message))).toEqual(
    new Set(['The keeper could not call the roll for channel posts.']),
  );
});

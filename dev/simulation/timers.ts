import type { Timers } from '../../src/domain/ports.ts';
import { MINUTE, SECOND } from '../../src/domain/time.ts';
import type { Actor } from './actor.ts';
import type { World } from './world.ts';

const CALL = { service: 'scheduler', weight: 0.3, timeout: 5 * SECOND } as const;

type Timer = Parameters<Timers['set']>[0];

/** One-time schedules, and executions whose names can be used once. */
export function timersFor(actor: Actor): Timers {
  const { world } = actor;
  return {
    set: (timer) =>
      actor.call(CALL, () => {
        world.schedules.set(timer.name, timer);
        world.timeline.at(timer.at).then(() => fire(world, timer));
      }),
    clear: (name) => actor.call(CALL, () => void world.schedules.delete(name)),
  };
}

async function fire(world: World, timer: Timer): Promise<void> {
  const { schedules, executions, weather, timeline, random } = world;
  const { name, slotId } = timer;
  if (schedules.get(name) !== timer) return;
  schedules.delete(name);
  const who = `timer ${name.replace(/^.*T/, '')}`;
  const delay = () => timeline.sleep(weather.lasts(random.spread(10, 4 * MINUTE)));

  // AWS would refuse the name a second time, but two executions of a slot must be harmless however they arise.
  if (weather.strikes('duplicate timer', who)) delay().then(() => world.execute(`${name}-twin`, slotId));
  if (weather.strikes('lost timer', who)) return;
  if (weather.strikes('late timer', who)) await delay();
  if (executions.has(name)) return;
  executions.add(name);
  await world.execute(name, slotId);
}

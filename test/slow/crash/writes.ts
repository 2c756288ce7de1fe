import { Engine } from '../../../src/hosts/local/engine.ts';

const WRITES = {
  store: ['commit'],
  executions: ['set', 'clear', 'save', 'finish', 'lease', 'release'],
  destination: ['send', 'settle'],
};

/** It comes with the keeper's round and not with a slot, so counting it would shift a slot's writes. */
const isHeartbeat = (_id, writes) => writes.every(({ key }) => key.sk === 'heartbeat');

/** The real engine, with `at(name, 'before' | 'after')` called around each of its writes. */
function watchedEngine(runtime, executions, at) {
  const watch = (target, names) => {
    const around =
      (name) =>
      (...args) => {
        if (name === 'commit' && isHeartbeat(...args)) return target[name](...args);
        at(name, 'before');
        const after = (result) => {
          at(name, 'after');
          return result;
        };
        const result = target[name](...args);
        return result instanceof Promise ? result.then(after) : after(result);
      };
    return { ...target, ...Object.fromEntries(names.map((name) => [name, around(name)])) };
  };
  const timers = watch(executions, WRITES.executions);
  const watched = {
    ...runtime,
    timers,
    store: watch(runtime.store, WRITES.store),
    destination: (target) => watch(runtime.destination(target), WRITES.destination),
  };
  return new Engine(() => watched, timers);
}

/**
 * Runs an engine up to the time `until`, and calls `die` on one `side` of its `nth` write from the time `from` on.
 * If `die` throws, so does every later write, and so the engine leaves no more behind than a dead one would.
 */
export async function runToDeath(runtime, executions, { from, until, nth, side }, die) {
  const { clock } = runtime;
  let seen = 0;
  let death: { write: string; at: number } | undefined;
  const engine = watchedEngine(runtime, executions, (write, when) => {
    if (when === side && clock.now() >= from && ++seen === nth) death ??= { write, at: clock.now() };
    if (death) die(death);
  });
  while (!death && clock.now() < until) {
    await engine.runDue();
    if (!death) clock.set(Math.min(until, executions.nextWake(clock.now()) ?? until));
  }
  return death;
}

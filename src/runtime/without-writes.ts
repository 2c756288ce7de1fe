import type { Store } from '../store/engine/port.ts';
import type { Runtime } from './runtime.ts';

const nothing = async () => {};

/** The runtime of a dry run. Its commits are dropped, unless it is given a `store` to take them. */
export const withoutWrites = (runtime: Runtime, store?: Store): Runtime => ({
  ...runtime,
  store: store ?? { ...runtime.store, commit: async () => 'committed' },
  blobs: { ...runtime.blobs, put: nothing, write: nothing },
  postpone: undefined,
  timers: { set: nothing, clear: nothing },
  observer: { ...runtime.observer, transition: nothing, notify: nothing },
});

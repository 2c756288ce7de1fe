import { destinations } from '../../src/destinations/index.ts';
import type { Secrets } from '../../src/domain/ports.ts';
import { SECOND } from '../../src/domain/time.ts';
import type { Runtime } from '../../src/runtime/runtime.ts';
import type { Store } from '../../src/store/engine/port.ts';
import type { Actor } from './actor.ts';
import { transportFor } from './network.ts';
import { checkAnyCommit } from './oracles/renames.ts';
import { timersFor } from './timers.ts';

const READ = { service: 'store', weight: 0.06, timeout: 5 * SECOND } as const;
const WRITE = { ...READ, weight: 1 };

const unused = () => Promise.reject(new Error('The simulation has no images, and nobody waits on a slot.'));

/** The product's view of the world, from inside one actor, with the timings that it has on AWS. */
export function runtimeFor(actor: Actor): Runtime {
  const { site, timeline } = actor.world;
  return {
    settings: site.settings,
    store: storeFor(actor),
    clock: timeline,
    timers: timersFor(actor),
    blobs: { get: unused, put: unused, read: unused, write: unused },
    attend: unused,
    observer: {
      transition() {},
      stock() {},
      notify: async () => {},
      error: (_, cause) => actor.report(cause),
    },
    destination: destinations({
      secrets: secretsFor(actor),
      clock: timeline,
      transport: transportFor(actor),
      dir: '',
    }),
    wakeEarly: 3 * SECOND,
    stallAfter: 75 * SECOND,
  };
}

function storeFor(actor: Actor): Store {
  const { store, journal } = actor.world;
  return {
    get: (key) => actor.call(READ, () => store.get(key)),
    query: (range) => actor.call(READ, () => store.query(range)),
    commit: (id, writes) =>
      actor.call(WRITE, async () => {
        const result = await store.commit(id, writes);
        journal.count(`work: ${result === 'committed' ? 'commits' : 'commits that lost a race'}`);
        if (result === 'committed') checkAnyCommit(actor, writes);
        return result;
      }),
  };
}

function secretsFor({ world: { pds, secrets, site } }: Actor): Secrets {
  const token = site.worlds.find(({ mastodon }) => mastodon)?.mastodon?.token;
  return {
    credential: async ({ noun }) => ({ found: (noun === 'token' && token) || pds.password }),
    read: async (name) => secrets.get(name),
    write: async (name, value) => void secrets.set(name, value),
  };
}

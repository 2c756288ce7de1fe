import { expect, test } from 'vitest';
import { countedStore } from '../../dev/bench/counted-store.ts';
import { MINUTE } from '../../src/domain/time.ts';
import { openApi } from '../web/client.ts';

const PATHS = ['forecast?channel=posts&days=8', 'slots?channel=posts', 'queue?channel=posts', 'needs'];

/** Loads the paths, and gives a way to ask for them again. That gives the status of each. */
async function load({ agent }) {
  const etags = [];
  for (const path of PATHS) etags.push((await agent.send(path)).headers.get('etag') ?? '');
  return async () => {
    const statuses = [];
    for (const [index, path] of PATHS.entries())
      statuses.push((await agent.send(path, { headers: { 'if-none-match': etags[index] } })).status);
    return statuses;
  };
}

async function openStocked() {
  const api = await openApi();
  await api.world.import(['a', 'b']);
  return api;
}

test('while nothing changes, an answer costs one read unit, and one for the token', async () => {
  const api = await openStocked();
  const { world } = api;
  const refresh = await load(api);
  await world.runUntil('2027-01-04T08:20:00Z');
  const { store, counts } = countedStore(world.runtime.store);
  world.runtime = { ...world.runtime, store };
  expect(await refresh()).toEqual(PATHS.map(() => 304));
  expect(counts.readUnits).toBe(2 * PATHS.length);
});

test.each(
  Object.entries({
    'an add': (world) => world.import(['c']),
    'an edit': (world) => world.edit({ id: 'b', fields: { text: 'Other words' } }),
    'a pause': (world) => world.pause({}),
    'a slot': (world) => world.runUntil('2027-01-04T09:00:05Z'),
    'a slot that opens with no engine': (world) => world.clock.set('2027-01-04T08:59:59Z'),
    'a new cadence': (world) => world.changeSettings({ slots: ['10:00'] }),
  }),
)('%s is never answered with "unchanged"', async (_, change) => {
  const api = await openStocked();
  const refresh = await load(api);
  expect(await refresh()).toEqual(PATHS.map(() => 304));
  await change(api.world);
  expect(await refresh()).toEqual(PATHS.map(() => 200));
});

test('nor is the return of an engine that had stopped', async () => {
  const api = await openStocked();
  const { world } = api;
  world.clock.set('2027-01-04T10:10:00Z');
  const refresh = await load(api);
  expect((await world.forecast()).warnings).toMatchObject([{ code: 'not_running' }]);
  expect(await refresh()).toEqual(PATHS.map(() => 304));
  await world.wakeAt(new Date(world.clock.now() + MINUTE).toISOString());
  expect((await world.forecast()).warnings).toEqual([]);
  expect(await refresh()).toEqual(PATHS.map(() => 200));
});

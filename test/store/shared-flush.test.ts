import { expect, test, vi } from 'vitest';
import { openDatabase, sqliteStore } from '../../src/store/engine/sqlite.ts';

const key = (sk) => ({ table: 'items', pk: 'p', sk });
const create = (sk, data = sk) => ({ kind: 'put', key: key(sk), data, expected: null });

function open() {
  const db = openDatabase(':memory:');
  const store = sqliteStore(db);
  const exec = vi.spyOn(db, 'exec');
  return {
    db,
    store,
    flushes: () => exec.mock.calls.filter(([sql]) => sql === 'COMMIT').length,
    stored: async () => (await store.query({ table: 'items', pk: 'p' })).map(({ data }) => data),
  };
}

test('commits that are asked for together share a flush, and each stands or falls by itself', async () => {
  const { store, flushes, stored } = open();
  const outcomes = await Promise.allSettled([
    store.commit('1', [create('a')]),
    store.commit('2', [create('b'), create('a', 'second')]),
    store.commit('1', [create('c')]),
    store.commit('1', [create('a')]),
    store.commit('3', [create('d'), { kind: 'check', key: key('a'), expected: '1' }]),
  ]);

  expect(outcomes.map(({ value, reason }) => value ?? reason.message)).toEqual([
    'committed',
    'conflict',
    'The commit id 1 was already used for other writes.',
    'committed',
    'committed',
  ]);
  expect([flushes(), await stored()]).toEqual([1, ['a', 'd']]);
});

test('a commit can be neither read nor counted on before its flush', async () => {
  const { store, flushes } = open();
  const flushesWhenAcknowledged = store.commit('1', [create('a')]).then(flushes);

  expect(await store.get(key('a'))).toBeUndefined();
  expect(await flushesWhenAcknowledged).toBe(1);
});

test('if the disk fills partway, no commit of the group is made or acknowledged, and the next group is', async () => {
  const { db, store, stored } = open();
  db.exec('PRAGMA max_page_count = 10');
  const outcomes = await Promise.allSettled([
    store.commit('1', [create('a')]),
    store.commit('2', [create('b', 'x'.repeat(100_000))]),
  ]);

  expect(outcomes.map(({ reason }) => reason?.problems[0].code)).toEqual(['disk_full', 'disk_full']);
  expect(await stored()).toEqual([]);
  expect(await store.commit('1', [create('a')])).toBe('committed');
});

import { expect, test } from 'vitest';
import { daysOfStock, lookAhead } from '../../src/operations/reports/look-ahead.ts';
import { news, openWorld, post } from '../support/world.ts';

const measure = async (runtime) =>
  daysOfStock(await lookAhead(runtime, runtime.settings.channels.get('posts')), runtime.clock.now());
const ids = (count, prefix) => Array.from({ length: count }, (_, n) => `${prefix}${n}`);

test('only what will be eligible at its slot counts, as in the forecast', async () => {
  const world = await openWorld('sqlite');
  await world.import([news('stale-by-noon', '2027-01-01T10:00:00Z', { reserve: true })]);
  const rows = ['a', post('spare', { reserve: true }), post('later', { plannedFor: '2027-01-06' })];
  await world.import(rows, { force: true });
  const [{ firstGapAt }] = (await world.forecast()).channels;
  expect(firstGapAt).toBe('2027-01-04T18:00:00Z');
  expect(await measure(world.runtime)).toBe(10 / 24);
});

test('a paused channel is not short of stock', async () => {
  const world = await openWorld('sqlite');
  await world.pause();
  expect(await measure(world.runtime)).toBe(7);
});

async function rowsRead(world) {
  let rows = 0;
  const { store } = world.runtime;
  const query = async (range) => {
    const found = await store.query(range);
    // The tally has a row for each recent commit, and is folded when they pass a bound.
    if (range.pk.startsWith('tally#')) expect(found.length).toBeLessThanOrEqual(17);
    else rows += found.length;
    return found;
  };
  expect(await measure({ ...world.runtime, store: { ...store, query } })).toBe(7);
  return rows;
}

test('a longer queue costs no more rows to measure', async () => {
  const world = await openWorld('sqlite');
  await world.import(ids(210, 'a'));
  const before = await rowsRead(world);
  await world.import(ids(300, 'b'));
  expect(await rowsRead(world)).toBe(before);
});

test('nor does a longer queue in a channel that it waits on', async () => {
  const blog = { timezone: 'UTC', slots: ['08:30'], destination: { type: 'folder', path: 'site' } };
  const world = await openWorld('sqlite', { slots: ['tue 09:00'], settings: { channels: { blog } } });
  await world.import(ids(210, 'a'), { channel: 'blog' });
  await world.import([post('teaser', { announces: 'a0' })], { channel: 'posts' });
  const before = await rowsRead(world);
  await world.import(ids(100, 'b'), { channel: 'blog' });
  expect(await rowsRead(world)).toBe(before);
});

import { setImmediate } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { countedStore } from '../../dev/bench/counted-store.ts';
import { DAY, rfc3339, SECOND } from '../../src/domain/time.ts';
import { OPERATIONS } from '../../src/operations/list.ts';
import { Transaction } from '../../src/store/engine/transaction.ts';
import { readItem } from '../../src/store/rows/items.ts';
import { tidyTally } from '../../src/store/rows/queue/recount.ts';
import { readTally, tallyOf } from '../../src/store/rows/queue/tally.ts';
import { STORES } from '../support/stores.ts';
import { news, openWorld, post, problemsOf } from '../support/world.ts';
import { freshText, longStock, onWholeQueue } from './long-queue.ts';

async function rowsReadBy(world, ask) {
  const { store } = world.runtime;
  const counted = countedStore(store);
  world.runtime.store = counted.store;
  await ask();
  world.runtime.store = store;
  return counted.counts;
}

test('an add, a forecast and a page read no more once the queue and the old history have doubled', async () => {
  const world = await openWorld('sqlite');
  const old = () => ({ id: undefined, publishedAt: rfc3339(world.clock.now() - 400 * DAY) });
  const costs = [];
  for (const round of [1, 2]) {
    await world.import([
      ...longStock(250, (index) => ({ id: `r${round}-${index}` })),
      ...longStock(100, old),
    ]);
    const asks = [
      () => world.import([{ text: freshText() }]),
      () => world.forecast(),
      () => world.queue({ limit: 50 }),
    ];
    const units = [];
    for (const ask of asks) units.push((await rowsReadBy(world, ask)).readUnits);
    costs.push(units);
  }
  for (const [index, units] of costs[1].entries()) expect(units).toBeLessThanOrEqual(costs[0][index] + 2);
});

test('far down a long queue a time is an estimate, and no gate rests on one', async () => {
  const world = await openWorld('sqlite', { freshness: '90d' });
  const rows = longStock(250);
  await world.import(rows);

  // Three slots a day, across a change of the clocks.
  const [last] = (await world.import(['last'])).items;
  expect(last).toMatchObject({ predictedAt: '2027-03-28T11:00:00Z', estimated: true });
  expect((await onWholeQueue(world, 'show', { id: 'last' })).item).toMatchObject({
    predictedAt: last.predictedAt,
    estimated: false,
  });
  expect((await world.show({ id: 'q150' })).item).toMatchObject({
    text: rows[150].text,
    predictedAt: '2027-02-23T09:00:00Z',
    estimated: true,
  });
  expect((await world.show({ id: 'q1' })).item).toMatchObject({
    predictedAt: '2027-01-04T12:00:00Z',
    estimated: false,
  });

  // With its margin this story has minutes to spare, and one more item ahead of it is too many.
  const { freshnessMargin } = world.runtime.settings.channels.get('posts');
  const dated = rfc3339(Date.parse('2027-03-28T17:05:00Z') - 90 * DAY + freshnessMargin);
  const [story] = (await world.import([news('story', dated)])).items;
  expect(story).toMatchObject({ predictedAt: '2027-03-28T17:00:00Z', estimated: false });
  const pushed = await problemsOf(world.import(['breaking'], { next: true }));
  expect(pushed).toMatchObject([{ code: 'pushed_too_late', itemId: 'story' }]);

  const repeat = await problemsOf(world.import([post('again', { text: rows[100].text })]));
  expect(repeat).toMatchObject([{ code: 'same_text', other: { id: 'q100', at: '2027-02-06T12:00:00Z' } }]);
});

test('a forecast of items in series reads no original twice', async () => {
  const world = await openWorld('sqlite');
  await world.import(
    longStock(150, (index) => index % 10 > 0 && { sequel_to: `q${index - 1}`, relation: 'continuation' }),
  );
  expect((await rowsReadBy(world, () => world.forecast())).requests).toBeLessThanOrEqual(20);
});

test('a circle of sequels is refused, however far apart they stand', async () => {
  const world = await openWorld('sqlite');
  const after = (index) => ({ sequel_to: `q${index}`, relation: 'continuation' });
  await world.import(
    longStock(260, (index) => index > 200 && index < 205 && after(index === 201 ? 0 : index - 1)),
  );
  const closing = world.edit({ id: 'q0', fields: after(204) });
  expect(await problemsOf(closing)).toMatchObject([{ code: 'circular', itemId: 'q0' }]);
});

test('traits are stored with a queued item, follow an edit, and go when it leaves the queue', async () => {
  const world = await openWorld('sqlite');
  const traits = async () => (await readItem(new Transaction(world.runtime.store), 'a')).traits;
  await world.import(['a']);
  expect(await traits()).toMatchObject({ excerpt: 'Post a' });
  await world.edit({ id: 'a', fields: { text: 'Other words' } });
  expect(await traits()).toMatchObject({ excerpt: 'Other words' });
  await world.runUntil('2027-01-04T10:00:00Z');
  expect(await traits()).toBeUndefined();
});

describe.each(STORES)('the tally on %s', (kind) => {
  test('follows users and slots, and is counted again if it is lost', async () => {
    const world = await openWorld(kind);
    const { store } = world.runtime;
    await world.import(['a', 'b', 'c', 'd', post('e', { reserve: true })]);
    await world.cancel({ id: 'd' });
    await world.runUntil('2027-01-04T11:59:00Z');
    const counts = { 'published#': 1, 'cancelled#': 1, 'queued#open#plain#': 2, 'queued#reserve#plain#': 1 };
    expect(await readTally(store, 'posts')).toEqual(counts);
    const page = await world.queue({ offset: 1, limit: 3 });
    expect([page.items.map(({ id }) => id), page.total, page.nextOffset]).toEqual([['c', 'e', 'd'], 5, 4]);

    const tx = new Transaction(store);
    tx.delete({ ...tallyOf('posts'), sk: 'base' });
    await tx.commit();
    expect(await world.queue({ offset: 1, limit: 3 })).toEqual(page);
    await tidyTally(store, 'posts');
    expect(await readTally(store, 'posts')).toEqual(counts);
  });
});

test('a slow import finishes though quick adds keep coming', async () => {
  const world = await openWorld('sqlite');
  const { store } = world.runtime;
  const adds = [];
  // Each try of the import takes two seconds, in which an add arrives. The add is given every chance to get in first.
  const waiting = [];
  const patient = {
    ...world.runtime,
    clock: { ...world.clock, sleepUntil: () => new Promise((wake) => waiting.push(wake)) },
  };
  const commit = async (id, writes) => {
    if (writes.some(({ key }) => key.pk === 'item#q0')) {
      world.clock.set(world.clock.now() + 2 * SECOND);
      adds.push(OPERATIONS.add(patient, { rows: [{ row: 1, data: post(`add${adds.length}`) }] }));
      await setImmediate();
    }
    return store.commit(id, writes);
  };
  world.runtime.store = { ...store, commit };

  expect(await world.import(longStock(60))).toMatchObject({ added: 60 });
  for (const wake of waiting) wake();
  await Promise.all(adds);
  const ids = (await world.queue()).items.map(({ id }) => id);
  expect([ids.length, ids[0], ids.at(-1)]).toEqual([62, 'add0', 'add1']);
});

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openDesk } from '../stock-files/desk.ts';
import { STORES } from '../support/stores.ts';
import { news, openWorld, post, problemsOf } from '../support/world.ts';
import { sentBy } from './sent.ts';

const daily = { slots: ['09:00'], evergreenAfter: '2d' };
const evergreen = (id, terms = true, fields = {}) => post(id, { evergreen: terms, ...fields });
const day = (number) => `2027-01-${String(number).padStart(2, '0')}T10:00:00Z`;

describe.each(STORES)('on %s', (store) => {
  test('a return rests, gives way to what is fresh, and goes longest rested first, within its terms', async () => {
    const world = await openWorld(store, { ...daily, maxSubstitutes: 0 });
    await world.import([
      evergreen('a', { after: '4d' }),
      evergreen('b', { times: 2 }),
      evergreen('c', { until: '2027-01-09' }),
      'fresh1',
      'fresh2',
    ]);
    const forecast = await world.forecast({ days: 9 });
    await world.runUntil(day(12));
    const sent = ['a', 'b', 'c', 'fresh1', 'fresh2', 'a~2', 'b~2', '-', '-'];
    expect(await sentBy(world)).toEqual(sent);
    expect(forecast.slots.map(({ itemId }) => itemId ?? '-')).toEqual(sent);
    expect(await world.item('c~2')).toMatchObject({ state: 'expired', code: 'evergreen_ended' });
    expect(await world.item('a~3')).toMatchObject({
      origin: 'a',
      lane: 'evergreen',
      restsUntil: '2027-01-13T09:00:00Z',
      predictedAt: '2027-01-13T09:00:00Z',
    });
    expect(await world.item('b~3')).toBeUndefined();
  });

  test('a restore from an older export repeats no return', async () => {
    const world = await openWorld(store, daily);
    await world.import([evergreen('a', { times: 5 })]);
    await world.runUntil(day(4));
    const file = join(world.dir, 'export.jsonl');
    await world.exportTo({ file });
    await world.runUntil(day(8));

    const destination = { type: 'folder', path: join(world.dir, 'out') };
    const restored = await openWorld(store, { ...daily, now: day(8), destination });
    expect(await restored.restore({ file })).toMatchObject({ foundPublished: 2 });
    await restored.resume();
    await restored.runUntil(day(16));
    expect((await sentBy(restored)).filter((id) => id !== '-')).toEqual(['a', 'a~4', 'a~5']);
    expect(world.files()).toHaveLength(5);
  });
});

test('a change to any occurrence reaches the returns, and an edit can make history evergreen', async () => {
  const world = await openWorld('sqlite', { ...daily, approval: true });
  await world.import([evergreen('a'), post('old', { publishedAt: '2026-06-01' })]);
  await world.approve({ id: 'a' });
  await world.runUntil(day(6));
  expect(await sentBy(world)).toEqual(['a', '-', 'a~2']);

  expect((await world.edit({ id: 'a', fields: { text: 'Better' } })).item).toMatchObject({
    id: 'a~3',
    approved: false,
  });
  expect((await world.edit({ id: 'a~2', fields: { evergreen: null } })).item.state).toBe('cancelled');
  expect((await world.edit({ id: 'a', fields: { evergreen: true } })).item.state).toBe('queued');
  expect((await world.edit({ id: 'old', fields: { evergreen: '30d' } })).item).toMatchObject({
    id: 'old~2',
    approved: false,
    restsUntil: '2026-06-30T23:00:00Z',
  });
  await world.approve({ ids: ['a', 'old'] });
  await world.runUntil(day(8));
  await world.cancel({ ids: ['a', 'old'], all: true });
  await world.runUntil(day(11));
  expect((await sentBy(world)).slice(3)).toEqual(['old~2', 'a~3', '-', '-', '-']);
  expect(await world.item('a~4')).toMatchObject({ state: 'cancelled', text: 'Better' });
});

test('a return waits out a sibling, while others are still refused as repeats of it', async () => {
  const world = await openWorld('sqlite', { ...daily, siblingWindow: '3d' });
  await world.import([evergreen('a', { after: '5d' }, { topic: 'x' })]);
  await world.runUntil(day(7));
  await world.import([post('b', { topic: 'x' })]);
  expect(await problemsOf(world.import([post('c', { text: 'Post a' })]))).toMatchObject([
    { code: 'same_text' },
  ]);
  await world.runUntil(day(12));
  expect((await sentBy(world)).slice(4)).toEqual(['b', '-', '-', '-', 'a~2']);
});

test('a stock file stays the truth about an evergreen that has gone out', async () => {
  const world = await openDesk('sqlite', daily);
  const tip = 'Name a branch for what it changes and not for its ticket';
  const save =
    (...lines) =>
    (flags = {}) =>
      world.save(['Text,Posted at,Evergreen,Evergreen times', ...lines].join('\n'), {
        file: 'stock.csv',
        ...flags,
      });
  const history = 'The ferry runs all night,2026-12-01 09:00';
  await save(`${tip},,yes,`, `${history},,`)();
  await world.runUntil(day(4));
  const unsent = world.queued;

  expect(await save(`${tip},,yes,`, `${history},30 days,3`)()).toMatchObject({ skipped: 1, updated: 1 });
  expect(await unsent()).toEqual(['The ferry runs all night', tip]);
  const corrected = save(`${tip}s,,yes,`, `${history},30 days,3`);
  expect(await problemsOf(corrected())).toHaveLength(1);
  expect(await corrected({ update: true })).toMatchObject({ skipped: 1, updated: 1 });
  expect(await corrected({ sync: true })).toMatchObject({ skipped: 2 });
  expect(await save(`${tip}s,,yes,`)({ sync: true })).toMatchObject({ cancelled: 1 });
  expect(await unsent()).toEqual([`${tip}s`]);
  await save(`${tip}s,,yes,`, `${history},30 days,3`)();
  expect(await unsent()).toHaveLength(2);
});

test.each([
  [news('a', '2027-01-04T07:00:00Z', { evergreen: true }), 'makes it timely'],
  [evergreen('a', true, { title: 'A guide' }), 'published once'],
  [evergreen('a', 30), '"evergreen.after" must be a length of time'],
  [evergreen('a', { times: 0 }), '"evergreen.times" must be a whole number'],
  [evergreen('a', { untill: '2028-01-01' }), 'Did you mean "until"?'],
  [evergreen('a', { until: 'soon' }), '"evergreen.until" is not a time'],
])('%j is refused', async (row, words) => {
  const world = await openWorld('sqlite');
  expect(await problemsOf(world.import([row]))).toMatchObject([{ message: expect.stringContaining(words) }]);
});

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openDesk } from '../stock-files/desk.ts';
import { STORES } from '../support/stores.ts';
import { news, openWorld, post, problemsOf } from '../support/world.ts';
import { sentBy } from './sent.ts';

const noSlots = { slots: [] };
const weekly = (id, fields = {}) => post(id, { at: '2027-01-08 10:00', repeat: 'weekly', ...fields });
const coming = async (world, days) => (await world.forecast({ days })).slots.filter(({ itemId }) => itemId);
const timesOf = async (world, days) => (await coming(world, days)).map(({ at }) => at.slice(0, 16));
const textsOf = async (world, days) => (await coming(world, days)).map(({ text }) => text);

describe.each(STORES)('on %s', (store) => {
  test('occurrences are made two weeks ahead, and each can be skipped, edited or missed alone', async () => {
    const world = await openWorld(store, noSlots);
    await world.import([weekly('w', { repeat: 'FREQ=WEEKLY;BYDAY=FR;COUNT=6' })]);
    expect((await world.queue()).items).toMatchObject([
      { id: 'w', origin: 'w' },
      { id: 'w~20270115T1000', origin: 'w', lane: 'pinned' },
    ]);
    expect((await world.edit({ id: 'w', fields: { text: 'First' } })).warnings).toMatchObject([
      { code: 'one_occurrence' },
    ]);
    expect((await world.show({ id: 'w~20270129T1000' })).item.predictedAt).toBe('2027-01-29T10:00:00Z');
    await world.cancel({ id: 'w~20270129T1000' });
    expect(await problemsOf(world.cancel({ id: 'w~20270130T1000' }))).toMatchObject([{ code: 'not_found' }]);
    expect(await textsOf(world, 60)).toEqual(['First', 'Post w', 'Post w', 'Post w', 'Post w']);

    await world.runUntil('2027-01-14T00:00:00Z');
    await world.wakeAt('2027-01-16T00:00:00Z');
    await world.runUntil('2027-02-20T00:00:00Z');
    expect(await sentBy(world)).toEqual(['w', '-', 'w~20270122T1000', 'w~20270205T1000', 'w~20270212T1000']);
  });

  test('a restore from an older export, under a new name, repeats no occurrence and goes on', async () => {
    const world = await openWorld(store, noSlots);
    await world.import([weekly('w', { repeat: 'FREQ=WEEKLY;UNTIL=20270205' })]);
    const file = join(world.dir, 'export.jsonl');
    await world.exportTo({ file });
    await world.runUntil('2027-01-16T00:00:00Z');
    await world.move({ id: 'w~20270122T1000', at: '2027-01-17 10:00' });
    await world.runUntil('2027-01-18T00:00:00Z');

    const restored = await openDesk(store, { now: '2027-01-18T00:00:00Z' });
    const channel = { slots: [], destination: { type: 'folder', path: join(world.dir, 'out') } };
    restored.setChannels({ posts: channel });
    await restored.restore({ file });
    await restored.resume();
    restored.setChannels({ main: { ...channel, formerly: 'posts' } });
    await restored.runUntil('2027-02-13T00:00:00Z');
    expect(await restored.sent()).toHaveLength(5);
    expect(world.files()).toHaveLength(5);
  });
});

test.each([
  ['daily', '2027-03-27 01:30', ['2027-03-27T01:30', '2027-03-28T01:30', '2027-03-29T00:30']],
  ['daily', '2027-10-30 01:30', ['2027-10-30T00:30', '2027-10-31T00:30', '2027-11-01T01:30']],
  ['FREQ=HOURLY', '2027-03-28 00:15', ['2027-03-28T00:15', '2027-03-28T01:15', '2027-03-28T02:15']],
  [
    'rrule:freq=monthly;byday=-1fr',
    '2027-02-01 09:00',
    ['2027-02-01T09:00', '2027-02-26T09:00', '2027-03-26T09:00'],
  ],
  ['FREQ=DAILY;UNTIL=20270602T080000Z', '2027-06-01 09:00', ['2027-06-01T08:00', '2027-06-02T08:00']],
])('%s from %s keeps to the clocks of London', async (repeat, at, times) => {
  const world = await openWorld('sqlite', { ...noSlots, now: Date.parse(`${times[0]}Z`) - 3_600_000 });
  await world.import([post('a', { at, repeat })]);
  expect((await timesOf(world, repeat.includes('HOURLY') ? 1 : 60)).slice(0, 3)).toEqual(times);
});

test('all the occurrences are approved, edited, held, released and ended together', async () => {
  const world = await openWorld('sqlite', { ...noSlots, approval: true });
  await world.import([weekly('w', { repeat: 'FREQ=DAILY;INTERVAL=4' })]);
  await world.edit({ id: 'w~20270112T1000', fields: { text: 'Special' } });
  await world.cancel({ id: 'w~20270116T1000' });
  await world.approve({ id: 'w', all: true });
  const days = async () => (await timesOf(world, 21)).map((time) => time.slice(8, 10));
  expect(await days()).toEqual(['08', '20', '24']);

  await world.runUntil('2027-01-09T00:00:00Z');
  expect(await problemsOf(world.hold({ id: 'w' }))).toMatchObject([
    { code: 'one_occurrence' },
    { code: 'too_late' },
  ]);
  await world.hold({ id: 'w', all: true });
  expect(await days()).toEqual([]);
  await world.release({ id: 'w', all: true });
  expect(await days()).toEqual(['20', '24', '28']);

  await world.edit({ id: 'w', all: true, fields: { text: 'New' } });
  expect(await days()).toEqual([]);
  await world.approve({ id: 'w~20270112T1000', all: true });
  expect(await textsOf(world, 21)).toEqual(['Special', 'New', 'New', 'New']);

  for (const [repeat, expected] of [
    ['FREQ=DAILY;INTERVAL=8', ['24']],
    ['FREQ=DAILY;INTERVAL=4', ['12', '20', '24', '28']],
  ]) {
    await world.edit({ id: 'w', fields: { repeat } });
    await world.approve({ id: 'w', all: true });
    expect(await days()).toEqual(expected);
  }
  await world.cancel({ id: 'w~20270120T1000', all: true });
  await world.runUntil('2027-02-20T00:00:00Z');
  expect(await sentBy(world)).toEqual(['w']);
});

test('an instant that a rule wants cannot be had by another, or by a pin, however far ahead', async () => {
  const world = await openWorld('sqlite');
  await world.import([weekly('w'), post('pin', { at: '2027-06-05 11:00' })]);
  const clashOf = async (row) => (await problemsOf(world.import([row])))[0];
  expect(await clashOf(post('m', { at: '2027-01-13 10:00', repeat: 'monthly' }))).toMatchObject({
    code: 'pin_taken',
    message: expect.stringContaining('wants Fri 2027-08-13 10:00, and so does w'),
  });
  expect(await clashOf(post('p', { at: '2028-01-07 10:00' }))).toMatchObject({ other: { id: 'w' } });
  expect(await clashOf(weekly('s', { at: '2027-01-09 11:00' }))).toMatchObject({ other: { id: 'pin' } });
  expect((await world.import([weekly('t', { at: '2027-01-07 10:00' })])).added).toBe(1);
});

test('a stock file stays the truth about a recurring item', async () => {
  const world = await openDesk('sqlite', noSlots);
  const text = 'Office hours start in ten minutes in the usual room';
  const save = (line, flags = {}) =>
    world.save(`Text,Date,Repeats\n${line}\nSomething else,,never`, { file: 'stock.csv', ...flags });
  await save(`${text},2027-01-08 10:00,Weekly`);
  await world.runUntil('2027-01-09T00:00:00Z');
  expect(await save(`${text},2027-01-08 10:00,Weekly`, { sync: true })).toMatchObject({ skipped: 2 });
  await save(`${text}s,2027-01-08 10:00,Weekly`, { update: true });
  expect(await textsOf(world, 21)).toEqual([`${text}s`, `${text}s`, `${text}s`]);
  await save(`${text}s,2027-01-14 11:00,Weekly`, { update: true });
  const thursdays = ['2027-01-14T11:00', '2027-01-21T11:00', '2027-01-28T11:00'];
  expect(await timesOf(world, 21)).toEqual(thursdays);
  await save('', { sync: true });
  expect(await timesOf(world, 21)).toEqual([]);
  await save(`${text}s,2027-01-14 11:00,Weekly`);
  expect(await timesOf(world, 21)).toEqual(thursdays);
});

test.each([
  [{ repeat: 'FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30' }, 'never fires'],
  [{ repeat: 'FREQ=WEEKLY;UNTIL=20260101' }, 'its UNTIL is not after'],
  [{ repeat: 'FREQ=WEEKLY;COUTN=5' }, 'Did you mean COUNT?'],
  [{ repeat: 'FREQ=DAILY;BYHOUR=25' }, 'numbers from 0 to 23'],
  [{ repeat: 'FREQ=MINUTELY' }, 'more than once an hour'],
  [{ repeat: 'every friday' }, 'must be daily, weekly'],
  [{ at: undefined }, '"repeat" needs "at"'],
  [{ evergreen: true }, 'cannot go together'],
  [news('w', '2027-01-04T07:00:00Z', { at: '2027-01-04 10:00' }), 'makes it timely'],
])('%j is refused', async (fields, words) => {
  const world = await openWorld('sqlite');
  expect(await problemsOf(world.import([weekly('w', fields)]))).toMatchObject([
    { message: expect.stringContaining(words) },
  ]);
});

describe('a rule that takes every slot', () => {
  const rule = [post('w', { at: '2027-01-04 09:00', repeat: 'daily' })];
  const offer = (expiresAt) => [post('offer', { expiresAt })];

  test('is refused for the sake of an item with a time limit, which the forecast lists if it is forced', async () => {
    const world = await openWorld('sqlite', { slots: ['09:00'] });
    await world.import(offer('2027-01-20'));
    expect(await problemsOf(world.import(rule))).toMatchObject([
      { code: 'pushed_too_late', itemId: 'offer', check: 'expiry' },
    ]);

    const { moved, warnings } = await world.import(rule, { force: true });
    expect(warnings).toMatchObject([
      { itemId: 'offer', message: expect.stringContaining('will now not go out') },
    ]);
    expect(moved.items).toMatchObject([{ id: 'offer', from: '2027-01-04T09:00:00Z', to: null }]);
    const { slots, waiting } = await world.forecast({ days: 20 });
    expect(slots.map(({ itemId }) => itemId)).not.toContain('offer');
    expect(waiting).toMatchObject([{ itemId: 'offer', code: 'no_free_slot' }]);
  });

  test('refuses such an item that comes after it', async () => {
    const world = await openWorld('sqlite', { slots: ['09:00'] });
    await world.import(rule);
    expect(await problemsOf(world.import(offer('2027-01-20')))).toMatchObject([{ code: 'past_expiry' }]);
  });

  test('is answered, and not refused, where the limit lies beyond any plan', async () => {
    const world = await openWorld('sqlite', { slots: ['09:00'] });
    await world.import(offer('9999-01-01'));
    expect((await world.import(rule)).moved.items).toMatchObject([{ id: 'offer' }]);
  });
});

import { describe, expect, test } from 'vitest';
import { DAY, rfc3339 } from '../../src/domain/time.ts';
import { lookAhead } from '../../src/operations/reports/look-ahead.ts';
import { select } from '../../src/steps/select.ts';
import { STORES } from '../support/stores.ts';
import { openWorld, post, slotAt } from '../support/world.ts';

const MONDAY = Date.parse('2027-01-04T00:00:00Z');
const HOURS = { morning: '09', noon: '12', evening: '18' };

/** A post for each of the three daily slots, from Monday 4 January on: morning4, noon4, evening4, morning5... */
const everySlot = (days) =>
  Array.from({ length: days }, (_, day) =>
    Object.entries(HOURS).map(([name, hour]) =>
      post(`${name}${4 + day}`, { plannedFor: `${rfc3339(MONDAY + day * DAY).slice(0, 10)} ${hour}:00` }),
    ),
  ).flat();

/** Runs until `time`, holds the run to its forecast, and gives what each slot from now on sent. */
async function sentUntil(world, time) {
  const since = rfc3339(world.clock.now());
  const forecast = await world.forecast({ days: (Date.parse(time) - world.clock.now()) / DAY });
  await world.runUntil(time);
  const sent = (await world.slots({ since, until: time })).slots.map(({ itemId }) => itemId);
  expect(sent).toEqual(forecast.slots.map(({ itemId }) => itemId));
  return sent;
}

const offLabel = async (world) =>
  (await world.queue()).items
    .filter(
      ({ plannedFor, predictedAt, publishedAt }) => plannedFor && plannedFor !== (publishedAt ?? predictedAt),
    )
    .map(({ id }) => id);

describe.each(STORES)('labels keep their slots on %s', (store) => {
  test('one missed slot moves one post, to the first slot that no label claims', async () => {
    const world = await openWorld(store);
    await world.import([...everySlot(2).filter(({ id }) => id !== 'noon5'), 'open']);
    await world.wakeAt('2027-01-04T10:00:00Z');

    expect(await sentUntil(world, '2027-01-06T10:00:00Z')).toEqual([
      'noon4',
      'evening4',
      'morning5',
      'morning4',
      'evening5',
      'open',
    ]);
  });

  test('a post that missed its label is the first substitute', async () => {
    const world = await openWorld(store);
    await world.import(['open', post('spare', { reserve: true }), ...everySlot(1)]);
    await world.wakeAt('2027-01-04T11:59:00Z');
    await world.cancel({ id: 'noon4' });
    await world.runUntil('2027-01-04T12:00:00Z');

    expect(await world.slot('2027-01-04T12:00:00Z')).toMatchObject({
      state: 'substituted',
      itemId: 'morning4',
    });
  });

  test('of two posts with one label the first keeps it, and a pin outranks a label', async () => {
    const world = await openWorld(store);
    const twin = post('twin', { plannedFor: '2027-01-04 09:00' });
    await world.import([...everySlot(1), twin, post('pinned', { at: '2027-01-04 12:00' })]);

    expect(await sentUntil(world, '2027-01-05T13:00:00Z')).toEqual([
      'morning4',
      'pinned',
      'evening4',
      'twin',
      'noon4',
    ]);
  });

  test("a post that waits for approval loses its slot, and takes no other post's once approved", async () => {
    const world = await openWorld(store, { approval: true });
    await world.import(everySlot(1));
    await world.approve({ ids: ['noon4', 'evening4'] });
    await world.runUntil('2027-01-04T10:00:00Z');
    await world.approve({ id: 'morning4' });

    expect(await sentUntil(world, '2027-01-05T10:00:00Z')).toEqual(['noon4', 'evening4', 'morning4']);
  });
});

test('a date alone takes a slot that is free from that day on, and never an earlier one', async () => {
  const world = await openWorld('sqlite');
  const dated = (id, plannedFor) => post(id, { plannedFor });
  await world.import([dated('tuesday', '2027-01-05'), dated('monday', '2027-01-04'), everySlot(1)[0]]);

  expect(await sentUntil(world, '2027-01-05T10:00:00Z')).toEqual(['morning4', 'monday', null, 'tuesday']);
});

test('after a paused week the stock is on its labels, and the forecast names the posts left over', async () => {
  const world = await openWorld('sqlite');
  const rows = everySlot(15);
  const skipped = rows.slice(0, 21).map(({ id }) => id);
  await world.import(rows);
  await world.pause();
  await world.wakeAt('2027-01-11T08:00:00Z');
  await world.resume();

  const { waiting } = await world.forecast();
  expect(waiting.map(({ itemId, code }) => [itemId, code])).toEqual(
    skipped.map((id) => [id, 'no_free_slot']),
  );
  expect(waiting[0].reason).toMatch(
    /label is Mon 2027-01-04 09:00, but it has no free slot until Tue 2027-01-19 09:00/,
  );
  expect((await world.forecast({ days: 30 })).waiting).toEqual([]);
  expect(await sentUntil(world, '2027-01-11T19:00:00Z')).toEqual(['morning11', 'noon11', 'evening11']);
  expect(await offLabel(world)).toEqual(skipped);
});

test('a queue that merely runs behind names nothing as having no slot', async () => {
  const world = await openWorld('sqlite');
  await world.import(
    Array.from({ length: 30 }, (_, index) => post(`p${index}`, { plannedFor: '2027-01-01' })),
  );

  expect((await world.forecast()).waiting).toEqual([]);
});

test.each([
  [
    'the noon slot is dropped',
    { slots: ['09:00', '18:00'] },
    'morning4 evening4 morning5 evening5 noon4 noon5',
  ],
  [
    'noon moves to one',
    { slots: ['09:00', '13:00', '18:00'] },
    'morning4 noon4 evening4 morning5 noon5 evening5',
  ],
  ['the zone moves west', { timezone: 'Atlantic/Azores' }, 'morning4 noon4 evening4 morning5 noon5 evening5'],
  ['the zone moves east', { timezone: 'Europe/Paris' }, 'morning4 noon4 evening4 morning5 noon5 evening5'],
])('when %s, every post still goes out, and none before its label', async (_, change, order) => {
  const world = await openWorld('sqlite', { now: '2027-01-04T07:00:00Z' });
  await world.import(everySlot(2));
  world.changeSettings(change);

  expect((await sentUntil(world, '2027-01-07T00:00:00Z')).filter(Boolean).join(' ')).toBe(order);
  for (const { plannedFor, publishedAt } of (await world.queue()).items)
    expect(publishedAt >= plannedFor).toBe(true);
});

test('with `plannedFor: label`, the queue drains in order', async () => {
  const world = await openWorld('sqlite', { plannedFor: 'label' });
  await world.import(everySlot(1));
  await world.wakeAt('2027-01-04T10:00:00Z');

  expect(await sentUntil(world, '2027-01-05T10:00:00Z')).toEqual(['morning4', 'noon4', 'evening4']);
});

test('a slot asks as much of the store behind 300 overdue labels as behind 6, and the keeper sees its post', async () => {
  const costs = [];
  for (const days of [2, 100]) {
    const world = await openWorld('sqlite');
    const overdue = everySlot(days).map(({ id }) => post(`old-${id}`, { plannedFor: '2026-12-01' }));
    await world.import([...overdue, ...everySlot(days)]);
    const { store, settings } = world.runtime;
    expect((await lookAhead(world.runtime, settings.channels.get('posts'))).coming[0].itemId).toBe(
      'morning4',
    );

    const cost = { requests: 0, rows: 0 };
    const counting = (read) => async (what) => {
      const found = await read(what);
      cost.requests++;
      cost.rows += [found ?? []].flat().length;
      return found;
    };
    world.clock.set('2027-01-04T08:58:00Z');
    await select(
      { ...world.runtime, store: { ...store, get: counting(store.get), query: counting(store.query) } },
      slotAt('2027-01-04T09:00:00Z'),
    );
    expect(await world.item('morning4')).toMatchObject({ state: 'claimed' });
    costs.push(cost);
  }
  expect(costs[1]).toEqual(costs[0]);
});

test('a sibling is judged at the turn that it keeps, and not at its place among the overdue', async () => {
  const world = await openWorld('sqlite', { siblingWindow: '1d' });
  const overdue = ['a', 'b', 'c', 'd'].map((id) => post(id, { plannedFor: '2027-01-01' }));
  const onTopic = (row) =>
    ['b', 'morning4', 'evening4'].includes(row.id) ? { ...row, topic: 'ferry' } : row;
  await world.import([...overdue, ...everySlot(3)].map(onTopic));
  await world.runUntil('2027-01-04T09:00:00Z');

  expect(await world.item('evening4')).toMatchObject({ state: 'cancelled' });
  expect(await world.item('b')).toMatchObject({ state: 'queued', predictedAt: '2027-01-07T09:00:00Z' });
});

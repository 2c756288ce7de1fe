import { expect, test } from 'vitest';
import { openWorld, post } from '../support/world.ts';

test('the forecast counts stock that lasts longer than it plans', async () => {
  const world = await openWorld('sqlite', { slots: ['08:00'] });
  await world.import(Array.from({ length: 600 }, (_, n) => `p${n}`));

  expect((await world.forecast()).channels[0].daysOfStock).toBeCloseTo(600, -1);
});

test('an empty stock is empty, however far off its first slot is', async () => {
  const world = await openWorld('sqlite', { slots: ['18:00'], approval: true });
  const EMPTY = [{ empty: true, totalDaysOfStock: 0, daysOfStock: 0.4 }];
  expect((await world.forecast()).channels).toMatchObject(EMPTY);
  await world.import(['a']);
  expect((await world.forecast()).channels).toMatchObject(EMPTY);

  await world.approve({ id: 'a' });
  expect((await world.forecast()).channels).toMatchObject([
    { empty: false, totalDaysOfStock: 1.4, daysOfStock: 1.4 },
  ]);
  await world.pause();
  expect((await world.forecast()).channels).toMatchObject([
    { empty: false, totalDaysOfStock: null, daysOfStock: null },
  ]);
});

test('27 days of posts with a gap on the fourth day are 27 days of stock, and three until the gap', async () => {
  const world = await openWorld('sqlite', { slots: ['09:00'] });
  const days = Array.from({ length: 28 }, (_, n) => 4 + n).filter((day) => day !== 7);
  await world.import(
    days.map((day) => post(`p${day}`, { plannedFor: `2027-01-${String(day).padStart(2, '0')}` })),
  );

  expect((await world.forecast()).channels).toMatchObject([
    { gaps: 1, daysOfStock: 3, totalDaysOfStock: 27, empty: false },
  ]);
});

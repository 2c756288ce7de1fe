import { expect, test } from 'vitest';
import { openWorld, post } from '../support/world.ts';

test.each([
  ['a pin', { at: '2027-01-04 09:00' }, {}],
  ['next', {}, { next: true }],
])('a slot that has opened and found nothing takes %s until its time', async (_, fields, flags) => {
  const world = await openWorld('sqlite');
  await world.runUntil('2027-01-04T08:59:30Z');
  expect((await world.slot('2027-01-04T09:00:00Z')).state).toBe('substitute_search');

  const { items } = await world.import([post('late', fields)], flags);
  await world.runUntil('2027-01-04T09:01:00Z');

  expect(items).toMatchObject([{ at: '2027-01-04T09:00:00Z', predictedAt: '2027-01-04T09:00:00Z' }]);
  expect(await world.slot('2027-01-04T09:00:00Z')).toMatchObject({
    itemId: 'late',
    sentAt: '2027-01-04T09:00:00Z',
  });
});

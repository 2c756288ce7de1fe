import { beforeAll, expect, test } from 'vitest';
import { GATES } from '../../src/domain/gates/list.ts';
import { openWorld, post } from '../support/world.ts';
import { embargo } from './embargo.ts';

// The recipe: one file, which is embargo.ts, and one entry in the list.
beforeAll(() => {
  GATES.push(embargo);
  return () => GATES.pop();
});

const launch = (fields = {}) => post('launch', { text: 'It is here #launch', ...fields });
const EMBARGOED = { check: 'embargo', code: 'embargoed' };

test('slots pass a waiting item over and stay published, as intake and the forecast said', async () => {
  const world = await openWorld('sqlite');
  const { items } = await world.import([launch(), 'a', 'b', 'c', 'd', 'e']);
  const order = ['a', 'b', 'c', 'd', 'launch', 'e'];
  const published = order.map((id) => ['published', id]);

  expect(items[0]).toMatchObject({ check: 'embargo', predictedAt: '2027-01-05T12:00:00Z' });
  const { slots } = await world.forecast({ days: 2 });
  expect(slots.map(({ state, itemId }) => [state, itemId])).toEqual(published);

  await world.runUntil('2027-01-05T18:00Z');
  expect(await world.outcomes()).toEqual(published);
  expect(await world.item('launch')).toMatchObject({ publishedAt: items[0].predictedAt });
  expect(await world.events('2027-01-04T09:00Z')).toContainEqual(
    expect.objectContaining({
      itemId: 'launch',
      check: 'embargo',
      reason: 'Passed over. The launch is still a secret.',
    }),
  );
  expect(world.notices.map(({ kind }) => kind)).not.toContain('substituted');
});

test('intake looks past empty slots to the end of the wait', async () => {
  const world = await openWorld('sqlite');
  const { items } = await world.import([launch()]);
  expect(items[0].predictedAt).toBe('2027-01-05T12:00:00Z');
});

test('an item pinned to a time at which it would still be waiting draws a warning', async () => {
  const world = await openWorld('sqlite');
  const { warnings } = await world.import([launch({ at: '2027-01-04T12:00Z' })]);
  expect(warnings).toMatchObject([{ ...EMBARGOED, itemId: 'launch' }]);
});

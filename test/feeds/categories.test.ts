import { expect, test } from 'vitest';
import { openFeedWorld } from '../support/feeds.ts';

test('an entry that no slot would take is left out with the cause, and a warning is sent', async () => {
  const world = await openFeedWorld('sqlite', { slots: [{ at: '09:00', category: 'tips' }] });
  await world.runUntil('2027-01-04T10:00:00Z');
  world.publish('new');
  await world.runUntil('2027-01-04T11:00:00Z');
  expect(await world.slugs('queued')).toEqual([]);
  expect(world.notices).toContainEqual(
    expect.objectContaining({
      kind: 'entries_left',
      message: expect.stringContaining('Every slot of posts has a category'),
    }),
  );
});

import { expect, test } from 'vitest';
import { openDesk } from '../stock-files/desk.ts';
import { post } from '../support/world.ts';

test('a change to all of a group reaches a channel whose rule has run out', async () => {
  const desk = await openDesk();
  desk.setChannels({
    posts: { slots: [] },
    other: { slots: [], destination: { type: 'folder', path: 'other' } },
  });
  const variants = { posts: { expiresAt: '2027-01-06' } };
  await desk.import([
    post('h', { channels: ['posts', 'other'], at: '2027-01-05 10:00', repeat: 'weekly', variants }),
  ]);
  await desk.runUntil('2027-01-07T00:00:00Z');
  await desk.edit({ id: 'h', all: true, fields: { expiresAt: '2027-01-13' } });
  const { slots } = await desk.forecast({ days: 21 });
  expect(slots.map(({ itemId }) => itemId).sort()).toEqual([
    'h@other~20270112T1000',
    'h@posts~20270112T1000',
  ]);
  expect(await desk.cancel({ id: 'h', all: true })).toMatchObject({ changed: true });
});

import { describe, expect, test } from 'vitest';
import { monday } from '../support/posting.ts';
import { STORES } from '../support/stores.ts';
import { openWorld, post, problemsOf } from '../support/world.ts';

const blog = {
  timezone: 'Europe/London',
  slots: ['tue 12:00'],
  destination: { type: 'folder', path: 'site' },
};
const settings = { channels: { blog } };
const article = { id: 'essay', channel: 'blog', title: 'An essay', text: 'At length' };
const announcement = post('teaser', { channel: 'posts', announces: 'essay' });

describe.each(STORES)('announcing an article on %s', (store) => {
  test('the post waits for the article, as forecast, and lets others by', async () => {
    const world = await openWorld(store, { settings });
    await world.import([announcement, article, post('other', { channel: 'posts' })]);
    expect(await world.item('teaser')).toMatchObject({
      check: 'announces',
      predictedAt: '2027-01-05T18:00:00Z',
    });
    await world.runUntil('2027-01-05T18:00:00Z');

    expect(await world.item('other')).toMatchObject({ publishedAt: monday('09:00') });
    expect(await world.item('teaser')).toMatchObject({ publishedAt: '2027-01-05T18:00:00Z' });
  });

  test('a change that moves the article says that its post moves too', async () => {
    const world = await openWorld(store, { settings });
    await world.import([article, announcement]);
    const first = { id: 'first', channel: 'blog', title: 'News', text: 'In brief', at: '2027-01-05 12:00' };
    expect((await world.import([first])).moved.items).toMatchObject([
      { id: 'essay', to: '2027-01-12T12:00:00Z' },
      { id: 'teaser', channel: 'posts', from: '2027-01-05T18:00:00Z', to: '2027-01-12T18:00:00Z' },
    ]);
    expect(await world.item('teaser')).toMatchObject({ predictedAt: '2027-01-12T18:00:00Z' });
    expect((await world.hold({ id: 'essay' })).moved.items).toMatchObject([{ id: 'teaser', to: null }]);
  });

  test('it never goes out for an article that does not', async () => {
    const world = await openWorld(store, { settings });
    expect(await problemsOf(world.import([announcement]))).toMatchObject([{ check: 'announces' }]);
    await world.import([article, announcement]);
    await world.cancel({ id: 'essay' });
    await world.runUntil('2027-01-06T09:00:00Z');

    expect(world.files()).toEqual([]);
    expect((await world.forecast()).waiting).toMatchObject([
      { itemId: 'teaser', reason: expect.stringContaining('cancelled') },
    ]);
  });
});

import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { news, openWorld, post } from '../support/world.ts';
import { BLUESKY, useBrowser, WIDTHS } from './console.ts';

const open = useBrowser();

const forecastIds = async (world) => (await world.forecast({ days: 1 })).slots.map(({ itemId }) => itemId);

describe.each(WIDTHS)('on a %s', (screen) => {
  test('items are reordered by button and by keyboard, and the focus follows', async () => {
    const world = await openWorld('sqlite');
    await world.import(['a', 'b', 'c']);
    const { page, button, row, order } = await open(world, 'queue', { screen });

    await button('Move down', row('Post a')).click();
    await order().toEqual(['Post b', 'Post a', 'Post c']);
    await page.getByText('Moved down').waitFor();
    await page.keyboard.press('Alt+ArrowDown');

    await order().toEqual(['Post b', 'Post c', 'Post a']);
    expect(await forecastIds(world)).toEqual(['b', 'c', 'a']);
    expect(await row('Post a').locator('time').textContent()).toBe('18:00 Today');
  });

  test('an approval is of the version on screen, and not of a later edit', async () => {
    const world = await openWorld('sqlite', { approval: true });
    await world.import(['a']);
    const { page, button, textOf, order } = await open(world, 'queue?list=approve', { screen });
    await order().toEqual(['Post a']);
    await world.edit({ id: 'a', fields: { text: 'Something else' } });

    await button('Approve').click();
    await textOf('.toast').toContain('edited since you read it');
    expect((await world.item('a')).approved).toBe(false);

    await order().toEqual(['Something else']);
    await button('Approve').click();
    await page.getByText('Everything is approved').waitFor();
    expect(await forecastIds(world)).toEqual(['a', null, null]);
  });

  test('one press pauses every channel, and a resumed one carries on', async () => {
    const blog = { timezone: 'UTC', slots: ['10:00'], destination: { type: 'folder', path: 'blog' } };
    const world = await openWorld('sqlite', { settings: { channels: { blog } } });
    await world.import(['a'], { channel: 'posts' });
    const { button, textOf } = await open(world, '', { screen });

    await button('Pause all').click();
    await textOf('.banner').toContain('posts and blog are paused');
    await world.runUntil('2027-01-04T10:30:00Z');
    await button('Resume all').click();
    await textOf('.banner').toBe('');
    await world.runUntil('2027-01-04T12:30:00Z');

    expect(await world.outcomes()).toEqual([
      ['skipped', 'paused'],
      ['skipped', 'paused'],
      ['published', 'a'],
    ]);
  });
});

test('an approver sees all that would go to Bluesky, even if the post has a title', async () => {
  const world = await openWorld('sqlite', { ...BLUESKY, approval: true });
  await sharp({ create: { width: 4, height: 4, channels: 3, background: 'red' } }).toFile(
    join(world.dir, 'a.png'),
  );
  const thread = [{ text: 'The second post', images: [{ path: 'a.png', alt: 'Words of its own' }] }];
  await world.import([{ title: 'Harmless', text: 'The first post', thread }]);
  const { textOf } = await open(world, 'queue?list=approve');

  await textOf('.summary').toMatch(/Harmless.*The first post.*The second post.*Words of its own/s);
});

test("an item is pinned in its channel's zone, held, released and cancelled", async () => {
  const world = await openWorld('sqlite', { timezone: 'Asia/Tokyo' });
  await world.import(['a']);
  const { page, button, textOf, order } = await open(world, 'queue');
  const choose = async (action) => {
    await button('Actions').click();
    await button(action).click();
  };

  await choose('Pin or reschedule');
  await page.getByLabel('Pinned').check();
  await page.getByLabel('Time in Asia/Tokyo').fill('2027-01-06T12:00');
  await button('Save').click();
  await textOf('.timing').toMatch(/12:00\sWed 6 Jan/);
  expect((await world.item('a')).at).toBe('2027-01-06T03:00:00Z');

  await choose('Hold');
  await textOf('.empty').toContain('The queue is empty');
  await page.getByRole('link', { name: 'Set aside' }).click();
  await button('Release').click();
  await textOf('.empty').toContain('Nothing is set aside');
  await page.getByRole('link', { name: 'Up next' }).click();
  await choose('Cancel');
  await order().toEqual([]);
  expect((await world.item('a')).state).toBe('cancelled');
});

test('a move that would make a story stale is refused, until the user insists', async () => {
  const world = await openWorld('sqlite');
  await world.import([news('story', '2027-01-01T10:00:00Z'), 'b']);
  const { page, button, row, textOf } = await open(world, 'queue');

  await button('Move up', row('Post b')).click();
  await textOf('.toast').toMatch(/would push another item past its freshness.*Story story/s);
  await button('Do it anyway').click();
  await textOf('.timing').toContain('Goes stale');

  await page.getByRole('link', { name: 'Calendar' }).click();
  await textOf('.slot.gap:has(.refusal)').toMatch(/12:00.*Will go stale\sStory story/s);
});

test('a long queue is shown a page at a time, with labels against predictions, and can be searched', async () => {
  const world = await openWorld('sqlite');
  await world.import(
    Array.from({ length: 120 }, (_, n) => post(`n${n}`, { plannedFor: '2027-01-04T09:00' })),
  );
  const { page, button, textOf, order } = await open(world, 'queue');

  await order().toHaveLength(50);
  await textOf('.items > li:nth-child(2)').toMatch(/12:00.*Label: Today, 09:00\s3 h after its label/s);
  await button('Show more').click();
  await order().toHaveLength(100);
  await page.getByRole('searchbox').fill('N119');
  await order().toEqual(['Post n119']);
});

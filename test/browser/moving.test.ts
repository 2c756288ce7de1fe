import { describe, expect, test } from 'vitest';
import { news, openWorld, post } from '../support/world.ts';
import { faultsOf } from './axe.ts';
import { useBrowser, WIDTHS } from './console.ts';

const open = useBrowser();

const blog = { timezone: 'Asia/Tokyo', slots: ['21:00'], destination: { type: 'folder', path: 'blog' } };

const turns = async (world) =>
  (await world.queue({ channel: 'posts' })).items.map(({ id, at }) => (at ? `${id} ${at}` : id));

const slotOn = (page, day, time) => page.locator(`[aria-label="${day}"] .slot:visible`, { hasText: time });

const gripOf = (page, id) => page.locator(`[data-grip="${id}"]:visible`);

async function middleOf(target) {
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Drags with a mouse on a desktop, and with a finger on a phone. What it gives lets go. */
async function drag(page, screen, from, to) {
  await from.hover();
  const [start, end] = [await middleOf(from), await middleOf(to)];
  if (screen === 'desktop') {
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 4 });
    return () => page.mouse.up();
  }
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', start);
  await touch('touchMove', { x: start.x - 20, y: start.y + 20 });
  await touch('touchMove', end);
  return () => touch('touchEnd');
}

describe.each(WIDTHS)('on a %s', (screen) => {
  test('a post is dragged to another slot, with the verdict before the drop and an undo after it', async () => {
    const world = await openWorld('sqlite');
    await world.import(['a', 'b']);
    const { page, button, textOf } = await open(world, 'calendar', { screen });

    const from = screen === 'desktop' ? page.getByText('Post a') : gripOf(page, 'a');
    const letGo = await drag(page, screen, from, slotOn(page, 'Mon 4 Jan', '18:00'));
    await textOf('.carrying').toMatch(/Goes out: Today, 18:00.*pinned there.*moves “Post b” earlier/s);
    expect(await turns(world)).toEqual(['a', 'b']);
    await letGo();
    await textOf('.toast').toContain('Moved to Today, 18:00');
    expect(await turns(world)).toEqual(['b', 'a 2027-01-04T18:00:00Z']);

    await button('Undo').click();
    await textOf('.toast').toContain('Moved back');
    expect(await turns(world)).toEqual(['a', 'b']);
  });

  test('a row is dragged to another place in the queue, and back by the undo', async () => {
    const world = await openWorld('sqlite');
    await world.import(['a', 'b', 'c']);
    const { page, button, row, order, textOf } = await open(world, 'queue', { screen });

    const letGo = await drag(page, screen, gripOf(page, 'a'), row('Post c'));
    await textOf('.carrying').toMatch(/after “Post c”.*Goes out: Today, 18:00/s);
    await letGo();
    await order().toEqual(['Post b', 'Post c', 'Post a']);
    await button('Undo').click();
    await order().toEqual(['Post a', 'Post b', 'Post c']);
  });

  test('a month shows every channel, and a post goes to another day of it at its own time', async () => {
    const world = await openWorld('sqlite', { slots: ['mon 09:00'], settings: { channels: { blog } } });
    await world.import(['a'], { channel: 'posts' });
    await world.import(['essay'], { channel: 'blog' });
    const { page, textOf } = await open(world, 'calendar?channel=posts', { screen });
    await page.getByRole('link', { name: 'Month', exact: true }).click();
    await page.getByRole('link', { name: 'All', exact: true }).click();

    await textOf('h1').toBe('January 2027');
    await textOf('.slot.filled:visible').toMatch(/09:00.*posts\sPost a.*12:00.*blog\sPost essay/s);
    expect(await faultsOf(page)).toEqual([]);

    const day = page.locator('[aria-label="Thu 14 Jan"]');
    const letGo = await drag(page, screen, gripOf(page, 'a'), day);
    await textOf('.carrying').toContain('Goes out: Thu 14 Jan, 09:00');
    await letGo();
    await expect.poll(() => turns(world)).toEqual(['a 2027-01-14T09:00:00Z']);

    await page.getByLabel('Next month').click();
    await textOf('.page-head').toMatch(/February 2027.*All channels/s);
    // A gap of another channel is filled in that channel's own zone.
    const gap = page.locator('.gap:visible', { hasText: 'blog' }).first().getByRole('link');
    expect(await gap.getAttribute('href')).toBe('#/compose?channel=blog&at=2027-02-01T21%3A00%3A00');
  });

  test('a post is picked up and put down in another week by taps alone', async () => {
    const world = await openWorld('sqlite');
    await world.import([post('a', { plannedFor: '2027-01-04T12:00' })]);
    const { page, button, textOf } = await open(world, 'calendar', { screen });

    await gripOf(page, 'a').click();
    await page.getByLabel('Next week').click();
    await slotOn(page, 'Mon 11 Jan', '09:00').click();
    await textOf('.carrying').toContain('Goes out: Mon 11 Jan, 09:00');
    expect(await faultsOf(page)).toEqual([]);
    await button('Move here').click();
    await textOf('.slot.filled').toMatch(/09:00.*Post a/s);

    await button('Undo').click();
    await textOf('.toast').toContain('Moved back');
    expect(await world.item('a')).toMatchObject({ at: null, plannedFor: '2027-01-04T12:00:00Z' });
  });
});

test('the keyboard picks a post up, aims it and drops it, and keeps the focus', async () => {
  const world = await openWorld('sqlite');
  await world.import(['a']);
  const { page, textOf } = await open(world, 'calendar');
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await gripOf(page, 'a').press('Space');
  await textOf('.carrying').toContain('arrow keys');
  await press('ArrowDown', 'Escape');
  await textOf('.carrying').toBe('');

  await press('Enter');
  await textOf('.carrying').toContain('arrow keys');
  await press('ArrowRight', 'ArrowRight', 'ArrowDown');
  await textOf('.carrying').toContain('Goes out: Wed 6 Jan, 12:00');
  await press('Enter');

  await expect.poll(() => turns(world)).toEqual(['a 2027-01-06T12:00:00Z']);
  await expect.poll(() => page.evaluate(() => document.activeElement.dataset.grip)).toBe('a');
});

test('a drop that the gates refuse changes nothing, and says why', async () => {
  const world = await openWorld('sqlite');
  await world.import([news('story', '2027-01-01T10:00:00Z'), 'b', post('pin', { at: '2027-01-05T09:00' })]);
  const { page, button, textOf } = await open(world, 'calendar');
  const before = await turns(world);

  await (await drag(page, 'desktop', page.getByText('Post b'), page.getByText('Post pin')))();
  await textOf('.carrying').toContain('It would be refused');
  expect(await button('Move here').isDisabled()).toBe(true);

  await page.getByText('Story story').click();
  await textOf('.carrying').toContain('past its freshness');
  expect(await turns(world)).toEqual(before);
  await button('Do it anyway').click();
  await expect.poll(() => turns(world)).toContain('b 2027-01-04T09:00:00Z');
});

test('a slip of the mouse moves nothing, and a reader has no grips', async () => {
  const world = await openWorld('sqlite');
  await world.import(['a']);
  const { page, textOf } = await open(world, 'calendar');
  const card = slotOn(page, 'Mon 4 Jan', '09:00');

  await (await drag(page, 'desktop', card.locator('time'), card))();
  await textOf('.carrying').toBe('');
  expect(page.url()).toContain('calendar');
  expect(await turns(world)).toEqual(['a']);

  const reader = await open(world, 'calendar', { scopes: ['read'] });
  await reader.textOf('.slot.filled').toContain('Post a');
  expect(await reader.page.locator('.grip').count()).toBe(0);
});

test('one occurrence of a recurring post moves alone and comes back, even one that is only forecast', async () => {
  const world = await openWorld('sqlite', { slots: [] });
  await world.import([post('weekly', { at: '2027-01-05T10:00', repeat: 'weekly' })]);
  const { page, button, textOf } = await open(world, 'calendar?month=2027-01');
  await slotOn(page, 'Tue 26 Jan', '10:00').click();
  await textOf('.facts').toContain('Tue 26 Jan, 10:00');
  await page.goBack();
  const days = async () =>
    (await world.forecast({ days: 28 })).slots.flatMap(({ itemId, at }) => (itemId ? at.slice(8, 10) : []));

  await (
    await drag(
      page,
      'desktop',
      slotOn(page, 'Tue 26 Jan', '10:00'),
      page.locator('[aria-label="Thu 21 Jan"]'),
    )
  )();
  await textOf('.toast, .carrying').toContain('Moved to Thu 21 Jan, 10:00');
  expect(await days()).toEqual(['05', '12', '19', '21']);

  await button('Undo').click();
  await expect.poll(days).toEqual(['05', '12', '19', '26']);
});

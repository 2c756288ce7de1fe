import { expect, test } from 'vitest';
import { openWorld, slotAt } from '../support/world.ts';
import { useBrowser } from './console.ts';

const open = useBrowser();

test("on a phone the day's strip shows a breach, however many slots came before it", async () => {
  const slots = Array.from({ length: 14 }, (_, hour) => `${String(9 + hour).padStart(2, '0')}:00`);
  const world = await openWorld('sqlite', { slots });
  await world.import([...'abcdefghijklm']);
  await world.runUntil('2027-01-04T23:00:00Z');
  const { page } = await open(world, '', { screen: 'phone' });

  await expect.poll(() => page.locator('.strip button:first-child .bad.stored').count()).toBe(1);
});

test('the week, the day and the scroll are kept on going back, filling a gap and changing channel', async () => {
  const blog = {
    timezone: 'UTC',
    slots: ['09:00', '12:00', '18:00'],
    destination: { type: 'folder', path: 'blog' },
  };
  const world = await openWorld('sqlite', { settings: { channels: { blog } } });
  const { page, button, textOf } = await open(world, 'calendar?week=2027-01-11', { screen: 'phone' });
  await page.locator('.strip button').nth(1).click();
  const gap = page.locator('[aria-label="Fri 15 Jan"] .gap a').first();
  await gap.scrollIntoViewIfNeeded();
  const place = () =>
    page.evaluate(() => [document.querySelector('.strip [aria-pressed=true] time')?.dateTime, scrollY]);
  const before = await place();
  expect(before).toEqual(['2027-01-12', expect.toSatisfy((top) => top > 300)]);

  await gap.click();
  await textOf('h1').toBe('Compose');
  await page.goBack();
  await expect.poll(place).toEqual(before);

  await gap.click();
  await page.getByLabel('Text', { exact: true }).fill('For Friday');
  await button('Add to queue').click();
  await expect.poll(place).toEqual(before);

  await page.getByLabel('Channel', { exact: true }).selectOption('blog');
  await textOf('.page-head').toContain('UTC');
  await expect.poll(place).toEqual(before);
});

test("a slot's page names its zone, and dates each time in it", async () => {
  const world = await openWorld('sqlite', { timezone: 'Asia/Tokyo', now: '2027-01-03T23:00:00Z' });
  await world.import(['a']);
  await world.hold({
    id: 'a',
    reason: `After ${slotAt('2027-01-04T00:00:00Z')}, until 2027-01-04T15:30:00Z`,
  });
  await world.runUntil('2027-01-04T00:30:00Z');
  const { visit, textOf } = await open(world, `slot?id=${slotAt('2027-01-04T00:00:00Z')}`);

  await textOf('.page-head').toMatch(/Today, 09:00.*Asia\/Tokyo/s);
  await textOf('.path time').toBe('4 Jan 08:00:00\n4 Jan 08:58:00\n4 Jan 09:00:00');
  await visit('item?id=a');
  await textOf('.trail').toContain('After the slot of 4 Jan, 09:00, until 5 Jan, 00:30');
});

test("the report has the command line's period, and so its figures", async () => {
  const world = await openWorld('sqlite', { slots: ['mon,wed 18:00'] });
  await world.runUntil('2027-02-03T12:00:00Z');
  const { textOf } = await open(world, 'report');

  // The first slot was less than 30 times 24 hours ago, and yet on the 31st day back.
  expect((await world.report()).channels).toMatchObject([{ since: '2027-01-05T00:00:00Z', due: 8 }]);
  await textOf('.page-head').toMatch(/5 Jan\s–\s3 Feb 2027/);
  await textOf('.figures').toContain('0 of 8 slots');
});

import { expect, test } from 'vitest';
import { news, post, slotAt } from '../support/world.ts';
import { faultsOf } from './axe.ts';
import { BLUESKY, openBreach, useBrowser, WIDTHS } from './console.ts';

const open = useBrowser();

/** Each with something that is there only once it has loaded. */
const PAGES = [
  ['calendar', '.refusal'],
  [`slot?id=${slotAt('2027-01-04T09:00:00Z')}`, '.candidates'],
  ['queue', '.items'],
  ['compose', '.counter'],
  ['item?id=thread', '.gates.good'],
  ['report', '.legend'],
];

async function openBusyWeek() {
  const world = await openBreach();
  await world.import(['sent']);
  await world.runUntil('2027-01-04T12:30:00Z');
  world.changeSettings({ ...BLUESKY, approval: true });
  const long = post('thread', { text: `#tag https://example.com/${'long'.repeat(40)}`, thread: ['More'] });
  await world.import([long, news('story', '2027-01-01T20:00:00Z'), 'unapproved']);
  for (const id of ['thread', 'story']) await world.approve({ id, force: true });
  return world;
}

test.each(WIDTHS)('on a %s every page fits, and axe finds nothing serious, light or dark', async (screen) => {
  const { page, visit, button } = await open(await openBusyWeek(), '', { screen });

  for (const [route, landmark] of PAGES) {
    await visit(route);
    await page.locator(landmark).first().waitFor();
    expect.soft(await faultsOf(page), route).toEqual([]);
  }
  await visit('queue');
  await button('Pause all').click();
  await page.getByText('Everything is paused').waitFor();
  await button('Actions').first().click();
  expect.soft(await faultsOf(page), 'a banner, a toast and a menu').toEqual([]);
  await button('Pin or reschedule').click();
  await page.getByRole('dialog').waitFor();
  expect.soft(await faultsOf(page), 'a dialog').toEqual([]);
  await page.keyboard.press('Escape');
  await button('More').click();
  await button('Sign out').click();
  await page.getByLabel('Token').waitFor();
  expect(await faultsOf(page)).toEqual([]);
});

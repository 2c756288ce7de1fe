import { expect, test } from 'vitest';
import { openWorld, slotAt } from '../support/world.ts';
import { BLUESKY, openBreach, useBrowser } from './console.ts';

const open = useBrowser();

const HOSTILE = '<img src=x onerror=alert(1)><a href="javascript:alert(1)">x</a> javascript:alert(1)';

test('hostile text stays text on every page, and only web addresses are links', async () => {
  const world = await openBreach({}, { text: `${HOSTILE} https://example.com/a` });
  world.changeSettings(BLUESKY);
  await world.import([{ id: '<b>?&#', text: HOSTILE }]);
  await world.hold({ id: 'a', reason: HOSTILE });
  const { page, visit, textOf } = await open(world);

  for (const [route, selector] of [
    ['calendar', '.week'],
    [`slot?id=${slotAt('2027-01-04T09:00:00Z')}`, '.candidates'],
    ['item?id=a', '.trail'],
    ['queue?list=aside', '.problems'],
    ['queue', '[aria-label=Coming]'],
  ]) {
    await visit(route);
    await textOf(selector).toContain(HOSTILE);
    expect(await page.locator('main :is(img, a[href]:not([href^="#/"], [href^="https://"]))').count()).toBe(
      0,
    );
  }
  await page.locator('.summary > a').click();
  await textOf('.preview').toContain(HOSTILE);
  expect(await page.locator('.preview :is(a, img)').count()).toBe(0);
});

test('the token leaves the address, outlasts a reload, and is asked for again when it is refused', async () => {
  const { page, server, button, textOf } = await open(await openWorld('sqlite'));
  await page.reload();
  await textOf('h1').toMatch(/4\s?–\s?10 Jan 2027/);
  expect(page.url()).toBe(`${server.url}/`);

  await button('More').click();
  await button('Sign out').click();
  await page.goto(`${server.url}/#token=revoked`);
  await textOf('.banner').toContain('That token was not accepted');
  await page.getByLabel('Token').fill(server.signInUrl);
  await button('Sign in').click();
  await textOf('.week').toContain('Gap');
});

test('a token that can only read is told so, and is offered no change', async () => {
  const world = await openWorld('sqlite', { approval: true });
  await world.import(['a', 'b']);
  const { page, textOf, order } = await open(world, 'queue', { scopes: ['read'] });

  await order().toEqual(['Post a', 'Post b']);
  await textOf('.banner').toContain('This token can only read');
  expect(await page.locator('main').getByRole('button').count()).toBe(0);
  expect(await page.getByText(/Pause all|Compose/).count()).toBe(0);
});

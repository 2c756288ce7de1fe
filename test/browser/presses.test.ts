import { expect, test } from 'vitest';
import { openWorld, post } from '../support/world.ts';
import { useBrowser } from './console.ts';

const open = useBrowser();

const blog = { timezone: 'UTC', slots: ['10:00'], destination: { type: 'folder', path: 'blog' } };

/** The second tap comes when the first has been drawn, a quarter of a second later by the page's clock. */
async function tapTwice(page, target, done) {
  await page.clock.install();
  await target.click({ trial: true });
  await page.clock.pauseAt(Date.now() + 1000);
  const { x, y, width, height } = await target.boundingBox();
  const tap = () => page.mouse.click(x + width / 2, y + height / 2);
  const changes = [];
  page.on(
    'request',
    (request) => request.method() === 'POST' && changes.push(request.url().split('/').at(-1)),
  );
  await tap();
  await page.getByText(done).waitFor();
  await page.clock.runFor(250);
  await tap();
  await page.clock.resume();
  await page.locator('.settling').first().waitFor({ state: 'detached' });
  return changes.filter((name) => name !== 'headlines');
}

test('two taps approve one post, and the approval can be withdrawn', async () => {
  const world = await openWorld('sqlite', { approval: true });
  await world.import(['a', 'b']);
  const { page, visit, button, row, order } = await open(world, 'queue?list=approve');

  expect(await tapTwice(page, button('Approve').first(), /^Approved$/)).toEqual(['approve']);
  await order().toEqual(['Post b']);

  await visit('queue');
  await button('Actions', row('Post a')).click();
  await button('Withdraw approval').click();
  await expect.poll(async () => (await world.item('a')).approved).toBe(false);
});

test('two taps release one item', async () => {
  const world = await openWorld('sqlite');
  await world.import(['a', 'b']);
  await world.hold({ ids: ['a', 'b'] });
  const { page, button } = await open(world, 'queue?list=aside');

  expect(await tapTwice(page, button('Release').first(), 'Back in the queue')).toEqual(['release']);
});

test('two taps pause everything, and any channel that stays paused is plain on every page', async () => {
  const world = await openWorld('sqlite', { settings: { channels: { blog } } });
  const { page, visit, button, textOf } = await open(world);

  expect(await tapTwice(page, button('Pause all'), 'Everything is paused')).toEqual(['pause']);
  await button('More').click();
  await button('Resume posts').click();

  for (const route of ['calendar', 'queue', 'report', 'compose']) {
    await visit(`${route}?channel=posts`);
    await textOf('.banner').toContain('blog is paused');
  }
});

test('a change that was made already gets no tick', async () => {
  const world = await openWorld('sqlite');
  await world.import(['a']);
  const { page, button, textOf } = await open(world, 'queue');
  await button('Actions').click();
  await world.hold({ id: 'a' });

  await button('Hold').click();

  await textOf('.toast').toBe('Nothing was changed: it was already so');
  expect(await page.locator('.toast .good').count()).toBe(0);
});

test('a dialog stays on a refusal, and links the post that is in the way', async () => {
  const world = await openWorld('sqlite');
  await world.import(['a', post('first-comer', { text: 'Here first', at: '2027-01-06 12:00' })]);
  const { page, button, row, textOf } = await open(world, 'queue');
  await button('Actions', row('Post a')).click();
  await button('Pin or reschedule').click();
  await page.getByLabel('Pinned').check();
  const time = page.getByLabel('Time in Europe/London');
  await time.fill('2027-01-06T12:00');

  await button('Save').click();
  await textOf('dialog .quoted').toBe('Here first');
  await time.fill('2027-01-06T18:00');
  await button('Save').click();

  await textOf('dialog').toBe('');
  expect((await world.item('a')).at).toBe('2027-01-06T18:00:00Z');
  await page.getByRole('link', { name: 'Report' }).click();
  await textOf('.toast').toBe('');
});

test('signing out does so in every tab, and an old address costs no good token', async () => {
  const { page, server, button } = await open(await openWorld('sqlite'));
  const other = await page.context().newPage();
  const refused = other.waitForResponse((response) => response.status() === 401);
  await other.goto(`${server.url}/#token=from-an-earlier-run`);
  await refused;
  await other.reload();
  await button('Pause all', other).waitFor();

  await button('More').click();
  await button('Sign out').click();

  await other.getByLabel('Token').waitFor();
  expect(await button('Pause all', other).count()).toBe(0);
});

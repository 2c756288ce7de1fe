import { describe, expect, test } from 'vitest';
import { BOTH, openNetworks } from '../cross-posts/networks.ts';
import { openWorld, post } from '../support/world.ts';
import { faultsOf } from './axe.ts';
import { useBrowser, WIDTHS } from './console.ts';

const open = useBrowser();

const idsIn = async (world, filters) => (await world.queue(filters)).items.map(({ id }) => id);

describe.each(WIDTHS)('on a %s', (screen) => {
  test('a list is narrowed, a run of it is held at once, and that is undone', async () => {
    const world = await openWorld('sqlite', { slots: ['09:00', { at: '12:00', category: 'tips' }] });
    const tip = (id, fields) => post(id, { category: 'Tips', ...fields });
    await world.import(['a', tip('b'), tip('c'), tip('d'), tip('e', { reserve: true })]);
    const { page, button, order, textOf } = await open(world, 'queue', { screen });

    await page.getByLabel('Category').selectOption('tips');
    await page.getByLabel('Show only').selectOption('In turn');
    await order().toEqual(['Post b', 'Post c', 'Post d']);
    await page.getByRole('link', { name: 'Post c' }).click();
    await page.goBack();
    await button('Select').click();
    await page.getByLabel('Select “Post b”').check();
    await page.getByLabel('Select “Post d”').click({ modifiers: ['Shift'] });
    await textOf('.bulk b').toBe('3 selected');
    expect(await faultsOf(page)).toEqual([]);

    await button('Hold').click();
    await textOf('.toast').toContain('Held 3 items');
    expect(await idsIn(world, { state: ['held'] })).toEqual(['b', 'c', 'd']);
    await button('Undo').click();
    await order().toEqual(['Post b', 'Post c', 'Post d']);
  });

  test('what is published is listed newest first, and one is made evergreen', async () => {
    const world = await openWorld('sqlite');
    await world.import(['a', 'b']);
    await world.runUntil('2027-01-04T13:00:00Z');
    const { page, button, row, order, textOf } = await open(world, 'queue?list=published', { screen });
    const returns = () => idsIn(world, { state: ['queued'], lane: 'evergreen' });
    const makeEvergreen = async () => {
      await button('Actions', row('Post a')).click();
      await button('Make evergreen').click();
    };
    await order().toEqual(['Post b', 'Post a']);
    expect(await faultsOf(page)).toEqual([]);

    await makeEvergreen();
    await expect.poll(returns).toEqual(['a~2']);
    await button('Undo').click();
    await expect.poll(returns).toEqual([]);
    await makeEvergreen();
    await expect.poll(returns).toEqual(['a~2']);
    await makeEvergreen();
    await textOf('.toast').toBe('It is evergreen already');
  });

  test('a cross-post is unpublished from both its networks, after a question', async () => {
    const { world, texts } = await openNetworks();
    await world.import([post('a', { channels: BOTH })]);
    await world.runUntil('2027-01-04T09:30:00Z');
    const { page, button, textOf } = await open(world, 'queue?list=published&channel=posts', { screen });
    expect(await page.getByRole('link', { name: 'Open it on Bluesky' }).getAttribute('href')).toMatch(
      /^https:\/\/bsky\.app\/profile\//,
    );

    await button('Actions').click();
    await button('Unpublish').click();
    await page.getByLabel('Also delete it in its other channels').check();
    expect(await faultsOf(page)).toEqual([]);
    expect(await texts()).toEqual({ posts: ['Post a'], toots: ['Post a'] });
    await button('Unpublish').click();

    await textOf('.facts').toContain('Unpublished');
    expect(await texts()).toEqual({ posts: [], toots: [] });
    expect(await button('Actions').count()).toBe(0);
  });
});

test('several are approved only as they were seen', async () => {
  const world = await openWorld('sqlite', { approval: true });
  await world.import(['a', 'b', 'c']);
  const { page, button, textOf } = await open(world, 'queue?list=approve');
  await button('Select').click();
  await page.getByLabel('Select all that are shown').check();
  await world.edit({ id: 'b', fields: { text: 'Something else' } });

  await button('Approve').click();
  await textOf('.toast').toContain('edited since you read it');
  expect(await idsIn(world, { approved: true })).toEqual([]);

  await textOf('.bulk b').toBe('2 selected');
  await button('Approve').click();
  await expect.poll(() => idsIn(world, { approved: true })).toEqual(['a', 'c']);
});

test('all that match can be cancelled, though only those on screen can be approved', async () => {
  const world = await openWorld('sqlite', { approval: true });
  await world.import([...Array.from({ length: 60 }, (_, n) => `old${n}`), 'kept']);
  const { page, button, textOf } = await open(world, 'queue?search=old');
  await button('Select').click();
  await page.getByLabel('Select all that are shown').check();
  await button('Select all 60').click();
  await textOf('.bulk b').toBe('60 selected');
  expect(await button('Approve').isDisabled()).toBe(true);

  await button('Cancel items').click();

  await expect.poll(() => idsIn(world, { state: ['queued'] })).toEqual(['kept']);
});

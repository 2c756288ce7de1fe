import { expect, test } from 'vitest';
import { openWorld, post } from '../support/world.ts';
import { BLUESKY, picture, useBrowser } from './console.ts';

const open = useBrowser();

const textIn = (page, label = 'Text') => page.getByLabel(label, { exact: true });

test('a post waits for its image, which stays with its part when another is removed', async () => {
  const world = await openWorld('sqlite', BLUESKY);
  const { page, button, delay, order } = await open(world, 'compose');
  await textIn(page).fill('First');
  for (const number of [2, 3, 4]) {
    await button('Thread').click();
    await textIn(page, `Post ${number}`).fill(`Part ${number}`);
  }
  const letThrough = await delay('images');
  await textIn(page, 'Image')
    .nth(2)
    .setInputFiles(await picture());
  await button('Remove post 2').click();
  await page.locator('.settling').first().waitFor({ state: 'detached' });

  for (const name of ['Add to queue', 'Post now']) await button(name).click({ force: true });
  expect(await page.getByRole('dialog').count()).toBe(0);
  letThrough();
  await button('Add to queue').click();

  await order().toEqual(['First']);
  const { items } = await world.queue();
  expect(items.map(({ thread }) => thread.map(({ text, images }) => [text, images?.length]))).toEqual([
    [
      ['Part 3', 1],
      ['Part 4', undefined],
    ],
  ]);
});

test('a duplicate is refused at its field, beside the earlier post, and is queued once it has a reason', async () => {
  const world = await openWorld('sqlite', BLUESKY);
  const { page, visit, button, textOf, order } = await open(world, 'compose');
  await textIn(page).fill('We open at nine');
  await button('Add to queue').click();
  await order().toHaveLength(1);
  const [{ id }] = (await world.queue()).items;

  await visit('compose');
  await textIn(page).fill('We open at nine');
  await button('Add to queue').click();

  await textOf('.toast').toContain('Nothing was changed');
  await textOf('.post-fields .problems').toMatch(/same text.*fill in “Reason to allow a repeat”/s);
  await textOf('.earlier-post').toMatch(/Queued · Today, 09:00.*We open at nine/s);
  expect(await page.locator('.post-fields .quoted').getAttribute('href')).toContain(`id=${id}`);
  expect(await page.locator('main').innerText()).not.toMatch(new RegExp(`--\\w|allowRepeat|${id}`));
  expect(await textIn(page).inputValue()).toBe('We open at nine');

  await textIn(page, 'Reason to allow a repeat').fill('A reminder');
  await textOf('.toast').toBe('');
  await button('Add to queue').click();
  await order().toEqual(['We open at nine', 'We open at nine']);
});

test('a draft keeps its pin, its image and its fields through a visit and a reload, and a discard is undone', async () => {
  const world = await openWorld('sqlite', BLUESKY);
  const { page, button, textOf } = await open(world, 'compose?at=2027-01-06T12:00:00');
  await textIn(page).fill('For Wednesday');
  await textIn(page, 'Image').setInputFiles(await picture());
  await textIn(page, 'Alt text of image 1').fill('Blue');
  await textIn(page, 'Time in Europe/London').fill('2027-01-06T18:00');
  await page.getByText('Audience').click();
  await textIn(page, 'Languages').fill('en, de');
  await page.reload();

  await page.getByRole('link', { name: 'Calendar' }).click();
  await page.getByRole('link', { name: 'Compose' }).click();
  await button('Discard').click();
  await expect.poll(() => textIn(page).inputValue()).toBe('');
  await button('Undo').click();
  await button('Add to queue').click();

  await textOf('.toast').toContain('Added');
  expect((await world.queue()).items).toMatchObject([
    { text: 'For Wednesday', at: '2027-01-06T18:00:00Z', langs: ['en', 'de'], images: [{ alt: 'Blue' }] },
  ]);
  await page.getByRole('link', { name: 'Compose' }).click();
  expect(await textIn(page).inputValue()).toBe('');
});

test('an edit outlasts a reload, and so does what is typed during a slow save or a slow add', async () => {
  const world = await openWorld('sqlite');
  await world.import(['a']);
  const { page, visit, button, delay, textOf } = await open(world, 'item?id=a');
  await textIn(page).fill('Reworded');
  await page.reload();
  const letEditThrough = await delay('edit');
  await button('Save').click();
  await textIn(page).fill('Reworded, and more');
  letEditThrough();

  await textOf('.toast').toContain('Saved');
  expect([(await world.item('a')).text, await textIn(page).inputValue()]).toEqual([
    'Reworded',
    'Reworded, and more',
  ]);
  expect(await page.locator('.banner').count()).toBe(0);
  await button('Save').click();
  await expect.poll(async () => (await world.item('a')).text).toBe('Reworded, and more');

  await visit('compose');
  await textOf('h1').toBe('Compose');
  await textIn(page).fill('Something new');
  const letAddThrough = await delay('add');
  await button('Add to queue').click();
  await textIn(page).fill('Something new, with an afterthought');
  letAddThrough();
  await textOf('h1').toBe('Edit');
  expect(await textIn(page).inputValue()).toBe('Something new, with an afterthought');
});

test('a post that goes out while it is edited shows what was sent, and that the edit missed it', async () => {
  const world = await openWorld('sqlite');
  await world.import([post('a', { text: 'As it was sent' })]);
  const { page, button, textOf } = await open(world, 'item?id=a');
  await textIn(page).fill('Too late for this');
  await world.runUntil('2027-01-04T09:01:00Z');

  await button('Save').click();

  await textOf('.banner').toMatch(/went out before your edit was saved.*Too late for this/s);
  await textOf('.preview .whole').toBe('As it was sent');
});

test('a gap can be filled after its slot has opened, and the calendar is then where it was left', async () => {
  const world = await openWorld('sqlite');
  await world.runUntil('2027-01-04T08:59:00Z');
  const { page, button, textOf } = await open(world);
  await page.getByRole('link', { name: '09:00 Gap Fill this slot' }).first().click();
  await textIn(page).fill('Just in time');
  await button('Add to queue').click();
  await textOf('[aria-label="Mon 4 Jan"]').toMatch(/09:00\sForecast\sJust in time/);

  await world.runUntil('2027-01-04T09:01:00Z');
  expect((await world.queue()).items).toMatchObject([{ publishedAt: '2027-01-04T09:00:00Z' }]);
});

import { randomBytes } from 'node:crypto';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { openWorld, post } from '../support/world.ts';
import { BLUESKY, picture, useBrowser, WIDTHS } from './console.ts';

const open = useBrowser();

describe.each(WIDTHS)('on a %s', (screen) => {
  test('a gap is filled with a post that is counted, previewed and gated as it is written', async () => {
    const world = await openWorld('sqlite', BLUESKY);
    const { page, button, textOf } = await open(world, '', { screen });
    await page.getByRole('link', { name: '12:00 Gap Fill this slot' }).first().click();
    const field = page.getByLabel('Text', { exact: true });

    await field.fill(`${'x'.repeat(300)}👩‍👩‍👧`);
    await textOf('.counter').toBe('301 / 300');
    await textOf('.post-fields .problems').toMatch(/length.*Cut 1/s);

    const text = 'Café 👩‍👩‍👧 https://example.com/a #blue';
    await field.fill(text);
    await page.getByLabel('Image').setInputFiles(await picture());
    await page.getByLabel('Alt text of image 1').fill('A blue square');
    await textOf('.preview :is(a, .facet)').toBe('https://example.com/a\n#blue');
    await expect
      .poll(() =>
        page
          .getByAltText('A blue square')
          .last()
          .evaluate((img) => img.naturalWidth),
      )
      .toBe(30);
    await textOf('.gates').toContain('Passes every gate · Today, 12:00');
    expect((await world.queue()).items).toEqual([]);

    await button('Add to queue').click();
    await textOf('[aria-label="Mon 4 Jan"]').toMatch(/12:00\sForecast\sCafé/);
    expect((await world.queue()).items).toMatchObject([
      { text, at: '2027-01-04T12:00:00Z', images: [{ alt: 'A blue square' }] },
    ]);
  });
});

test("an edit keeps the fields that the form does not show, and another's change to them", async () => {
  const world = await openWorld('sqlite', BLUESKY);
  const hidden = { covers: ['A book'], langs: ['en'], replies: ['followers'], card: false };
  await world.import([post('a', { ...hidden, thread: [{ text: 'Second', card: false }] })]);
  const { page, button, textOf } = await open(world, 'item?id=a');

  await page.getByLabel('Text', { exact: true }).fill('First, reworded');
  await page.getByLabel('Post 2', { exact: true }).fill('Second, reworded');
  await world.edit({ id: 'a', fields: { allowRepeat: 'Weekly' } });
  await button('Save').click();

  await textOf('.toast').toContain('Saved');
  expect(await world.item('a')).toMatchObject({
    ...hidden,
    allowRepeat: 'Weekly',
    text: 'First, reworded',
    thread: [{ text: 'Second, reworded', card: false }],
  });
});

test('a large photo is shrunk and turned upright before it is sent, and a bare 413 is explained', async () => {
  const world = await openWorld('sqlite', BLUESKY);
  const { page, textOf } = await open(world, 'compose');
  const buffer = await sharp(randomBytes(3000 * 2000 * 3), {
    raw: { width: 3000, height: 2000, channels: 3 },
  })
    .withMetadata({ orientation: 6 })
    .jpeg({ quality: 100 })
    .toBuffer();
  expect(buffer.length).toBeGreaterThan(6e6);

  const uploaded = page.waitForResponse('**/api/images');
  await page.getByLabel('Image').setInputFiles({ name: 'photo.jpg', mimeType: 'image/jpeg', buffer });
  const response = await uploaded;
  expect(Number(await response.request().headerValue('content-length'))).toBeLessThanOrEqual(4e6);
  const { width, height } = await response.json();
  expect(height / width).toBeCloseTo(1.5);

  await page.route('**/api/images', (route) => route.fulfill({ status: 413, json: { Message: 'Too long' } }));
  await page.getByLabel('Image', { exact: true }).setInputFiles(await picture());
  await textOf('.post-fields').toContain('Keep a file under 4 MB');
});

test('the preview shows a card only where the channel makes them', async () => {
  const world = await openWorld('sqlite', BLUESKY);
  const { page, textOf } = await open(world, 'compose');
  for (const cards of [false, true]) {
    world.changeSettings({ cards });
    await page.reload();
    await page.getByLabel('Text', { exact: true }).fill('Read http://127.0.0.1:1/a');
    await textOf('.preview .whole').toContain('Read');
    expect(await page.locator('.preview .embed').count()).toBe(Number(cards));
  }
});

test('posting now asks first, and ends on the story of its slot', async () => {
  const world = await openWorld('sqlite');
  const { page, button, textOf } = await open(world, 'compose');
  await page.getByLabel('Text', { exact: true }).fill('Right away');

  await button('Post now').click();
  expect(world.files()).toEqual([]);
  await button('Publish').click();

  await textOf('.verdict').toContain('went out on the second');
  expect(world.files()).toHaveLength(1);
});

test('when the server goes, the page says so and keeps the draft', async () => {
  const { page, button, textOf, stopServer } = await open(await openWorld('sqlite'), 'compose');
  const field = page.getByLabel('Text', { exact: true });
  await field.fill('Half a thought');

  await stopServer();
  await button('Add to queue').click();

  await textOf('.banner').toContain('The server cannot be reached');
  expect(await field.inputValue()).toBe('Half a thought');
});

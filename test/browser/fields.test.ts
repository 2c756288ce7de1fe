import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { tinyMp4 } from '../../dev/sandbox/mp4.ts';
import { openNetworks } from '../cross-posts/networks.ts';
import { openSite } from '../support/web.ts';
import { openWorld, post } from '../support/world.ts';
import { faultsOf } from './axe.ts';
import { BLUESKY, picture, useBrowser, WIDTHS } from './console.ts';

const open = useBrowser();

const field = (page, label) => page.getByLabel(label, { exact: true });

describe.each(WIDTHS)('on a %s', (screen) => {
  test('a cross-post is counted and previewed for each network, and reworded for one', async () => {
    const { world, texts } = await openNetworks();
    const { page, button, textOf } = await open(world, 'compose?channel=toots', { screen });
    const long = 'Long words. '.repeat(30).trim();
    await field(page, 'Text').fill(long);
    await page.getByRole('checkbox', { name: 'posts' }).check();
    await page.getByText('Audience').click();
    await field(page, 'Content warning').fill('Long');
    await field(page, 'Visibility').selectOption('Unlisted');
    await textOf('.counter').toMatch(/^toots 363 \/ \d+\nposts 359 \/ 300$/);
    await textOf('.post-fields .problems').toMatch(/posts: .*Cut 59/s);

    await button('Reword for posts').click();
    await field(page, 'Text for posts').fill('Short words.');
    await textOf('.gates').toContain('Passes every gate');
    await textOf('[aria-label="Preview for toots"]').toMatch(/Long\s+Long words.*Unlisted/s);
    await textOf('[aria-label="Preview for posts"] .post').toMatch(/^\S+\s+@\S+\s+Short words.\s*$/);
    expect(await faultsOf(page)).toEqual([]);
    await button('Add to queue').click();
    await textOf('.toast').toContain('Added');

    await page.locator('.summary > a').click();
    await field(page, 'Languages').fill('en');
    await page.getByLabel('Make this change in its other channels too').check();
    await button('Save').click();
    await textOf('.toast').toContain('Saved');
    expect((await world.queue()).items.map(({ langs }) => langs)).toEqual([['en'], ['en']]);
    await world.runUntil('2027-01-04T09:01:00Z');
    expect(await texts()).toEqual({ posts: ['Short words.'], toots: [long] });
  });

  test('the rare fields are folded away, and each reaches the item', async () => {
    const world = await openWorld('sqlite', {
      ...BLUESKY,
      slots: ['09:00', { at: '12:00', category: 'tips' }],
    });
    await world.import([post('first', { text: 'How timers drift', category: 'tips' })]);
    const { page, button, textOf } = await open(world, 'compose', { screen });
    await field(page, 'Text').fill('And what to do about it');
    expect(await page.locator('.folds :is(input, select):visible').count()).toBe(0);
    for (const summary of await page.locator('.folds summary').all()) await summary.click();

    await field(page, 'Languages').fill('english please');
    await textOf('.field:has([aria-invalid=true]) .problems').toMatch(/“Languages” must be a language tag/);
    await field(page, 'Languages').fill('en');
    await field(page, 'Who may reply').selectOption('Only some');
    await page.getByLabel('Your followers').check();
    await page.getByLabel('Graphic media').check();
    await field(page, 'Link card').selectOption('None');
    await field(page, 'Series').fill('Timers');
    await field(page, 'Follows').fill('drift');
    await page.getByRole('button', { name: 'How timers drift' }).click();
    await field(page, 'How it follows').selectOption('Improvement');
    await field(page, 'Category').fill('tips');
    await field(page, 'Expires').fill('2027-07-01T12:00');
    await field(page, 'Evergreen').selectOption('yes');
    await field(page, 'Rests for').fill('30d');
    await field(page, 'Times in all').fill('3');
    await textOf('.gates').toContain('Passes every gate · Tomorrow, 12:00');
    expect(await faultsOf(page)).toEqual([]);
    await button('Add to queue').click();

    await textOf('.toast').toContain('Added');
    expect((await world.queue()).items[1]).toMatchObject({
      langs: ['en'],
      replies: ['mentioned', 'followers'],
      labels: ['graphic-media'],
      card: false,
      series: 'Timers',
      sequel_to: 'first',
      relation: 'improvement',
      category: 'tips',
      expiresAt: '2027-07-01T11:00:00Z',
      evergreen: { after: '30d', times: 3 },
    });
  });
});

test('a thread has a gallery in one post, and in another a video with captions, which an edit keeps', async () => {
  const { world } = await openNetworks();
  const { page, button, textOf } = await open(world, 'compose');
  await field(page, 'Image').setInputFiles(Array(6).fill(await picture()));
  await field(page, 'Alt text of image 6').fill('The last');
  await button('Move image 6 up').click();
  await button('Thread').click();
  await field(page, 'Video').setInputFiles({ name: 'a.mp4', mimeType: 'video/mp4', buffer: tinyMp4() });
  await field(page, 'Alt text of the video').fill('A demonstration');
  const buffer = Buffer.from('WEBVTT\n\n00:00.000 --> 00:01.000\nHallo\n');
  await field(page, 'Captions').setInputFiles({ name: 'a.de.vtt', mimeType: 'text/vtt', buffer });
  await textOf('.gates').toContain('Passes every gate');
  // It has a video's boxes, and no real frames.
  await button('Play the video').click();
  await textOf('.clip').toBe('This browser cannot play it.');
  expect(await faultsOf(page)).toEqual([]);
  await button('Add to queue').click();

  await page.locator('.summary > a').click();
  await field(page, 'Post 2').fill('See it move');
  await button('Save').click();
  await textOf('.toast').toContain('Saved');
  const [{ images, thread }] = (await world.queue()).items;
  expect(images.map(({ alt }) => alt)).toEqual(['', '', '', '', 'The last', '']);
  expect(thread).toMatchObject([
    { text: 'See it move', video: { alt: 'A demonstration', captions: [{ lang: 'de' }] } },
  ]);
});

test('the preview shows the card of the page, and a resemblance beside the earlier post', async () => {
  const image = await sharp({ create: { width: 40, height: 21, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();
  const tags =
    '<title>A &lt;b&gt;guide</title><meta name="description" content="To timers"><meta property="og:image" content="/a.png">';
  const site = await openSite();
  const guide = site.page('/guide', tags);
  site.page('/a.png', (_, response) => response.writeHead(200, { 'content-type': 'image/png' }).end(image));
  const world = await openWorld('sqlite', {
    ...BLUESKY,
    cards: true,
    settings: { network: { allowHosts: ['127.0.0.1'] } },
  });
  await world.import([post('earlier', { text: `Our guide to timers is out ${guide}` })]);
  const { page, textOf } = await open(world, 'compose');

  await field(page, 'Text').fill(`Chapter nine deals with leap seconds ${guide}`);

  await textOf('.preview .embed').toMatch(/^A <b>guide\s+To timers\s+127\.0\.0\.1/);
  await expect.poll(() => page.locator('.preview .embed img').evaluate((img) => img.naturalWidth)).toBe(40);
  await textOf('.gates').toMatch(/Passes every gate.*It resembles/s);
  await textOf('.earlier-post .whole').toContain('Our guide to timers is out');
});

test('a reply names its post by its words, and its approver sees all that would go out', async () => {
  const { world } = await openNetworks('sqlite', { approval: true });
  await world.import([post('question', { text: 'What time is it?' })], { channel: 'toots' });
  await world.approve({ id: 'question' });
  const { page, button, row, textOf } = await open(world, 'compose?channel=toots');
  await field(page, 'Text').fill('Later than you think');
  await field(page, 'Video').setInputFiles({ name: 'a.mp4', mimeType: 'video/mp4', buffer: tinyMp4() });
  await field(page, 'Alt text of the video').fill('A clock');
  await page.getByText('Audience').click();
  await field(page, 'Content warning').fill('Mortality');
  await page.getByText('Quote, reply and card').click();
  await field(page, 'In reply to').fill('what time');
  await page.getByRole('button', { name: 'What time is it?' }).click();
  await textOf('.preview').toMatch(/In reply to\s+What time is it\?/);

  await button('Add to queue').click();

  await expect
    .poll(() => row('Later than').innerText())
    .toMatch(/Play the video.*Mortality.*A clock.*In reply to\s+What time is it/s);
  expect((await world.queue()).items[1].replyTo).toBe('question');
});

test('a repost needs no text', async () => {
  const { world } = await openNetworks();
  await world.import([post('old', { text: 'Worth a second look' })], { channel: 'posts' });
  const { page, button, textOf } = await open(world, 'compose');
  await page.getByText('Quote, reply and card').click();
  await field(page, 'Repost of').fill('second');
  await page.getByRole('button', { name: 'Worth a second look' }).click();

  await button('Add to queue').click();

  await textOf('.toast').toContain('Added');
  expect((await world.queue()).items[1]).toMatchObject({ repost: 'old', text: '' });
});

test('a pinned post repeats by a rule, and an occurrence far ahead is edited alone or with the rest', async () => {
  const blog = { timezone: 'Asia/Tokyo', slots: [], destination: { type: 'folder', path: 'blog' } };
  const world = await openWorld('sqlite', { ...BLUESKY, settings: { channels: { blog } } });
  const { page, visit, button, textOf } = await open(world, 'compose');
  await field(page, 'Text').fill('Office hours');
  await page.getByText('Category, returns and expiry').click();
  await field(page, 'Repeats').selectOption('By a rule');
  await field(page, 'Its rule').fill('FREQ=WEEKLY;COUNT=5');
  await textOf('.field:has([aria-invalid=true]) .problems').toContain('“Repeats” needs “Pinned”');
  await page.getByLabel('Pinned').check();
  await field(page, 'Time in Europe/London').fill('2027-01-08T10:00');
  await button('Add to queue').click();
  await textOf('.toast').toContain('Added');
  const coming = async () => (await world.forecast({ days: 60 })).slots.filter(({ itemId }) => itemId);
  async function reword(index, text, all) {
    await visit(`item?${new URLSearchParams({ id: (await coming())[index].itemId, channel: 'blog' })}`);
    await textOf('.page-head').toContain('Europe/London');
    await textOf('.toast').toBe('');
    await field(page, 'Text').fill(text);
    await page.getByLabel('Make this change in its other occurrences too').setChecked(all);
    await button('Save').click();
    await textOf('.toast').toContain('Saved');
  }

  await reword(4, 'The last office hours', false);
  await reword(3, 'Open door', true);

  expect((await coming()).map(({ text }) => text)).toEqual([
    ...Array(4).fill('Open door'),
    'The last office hours',
  ]);
});

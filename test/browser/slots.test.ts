import { describe, expect, test } from 'vitest';
import { openWorld, slotAt } from '../support/world.ts';
import { openBreach, useBrowser, WIDTHS } from './console.ts';

const open = useBrowser();

describe.each(WIDTHS)('on a %s', (screen) => {
  test('one press on a breach shows its cause, its path and what refused each candidate', async () => {
    const { page, textOf } = await open(await openBreach(), '', { screen });

    await page.getByRole('link', { name: '09:00 Breached' }).click();

    await textOf('.verdict h2').toBe(
      'Nothing went out, because the queue had nothing fit to send: both candidates were too old.',
    );
    await textOf('.path b').toBe('Scheduled\nIn flight\nSubstitute search\nBreached');
    await textOf('.candidates').toMatch(/First choice\sStory a.*freshness.*Substitute\sStory b.*freshness/s);
    const { y, height } = await page.locator('.verdict').boundingBox();
    expect(y + height).toBeLessThan(page.viewportSize().height);
  });
});

test("a week has the channel's own days, and follows the engine by itself", async () => {
  // It is still Sunday in UTC, and Monday morning in Tokyo.
  const world = await openWorld('sqlite', { timezone: 'Asia/Tokyo', now: '2027-01-03T23:00:00Z' });
  await world.import(['a', 'b']);
  const { page, textOf } = await open(world);
  await page.clock.install();
  await page.reload();
  await textOf('[aria-label="Mon 4 Jan"]').toMatch(
    /09:00\sForecast\sPost a\s12:00\sForecast\sPost b\s18:00\sGap/,
  );

  await world.runUntil('2027-01-04T00:30:00Z');
  await page.clock.fastForward('00:30');

  await textOf('[aria-label="Mon 4 Jan"]').toMatch(/09:00\sPublished\sPost a/);
});

test('a calendar that is left open asks little while nothing changes, and its count of needs follows a change', async () => {
  const world = await openWorld('sqlite');
  await world.import(['a', 'b']);
  const { page, textOf } = await open(world);
  await page.clock.install();
  await page.reload();
  await textOf('.figure:last-child').toMatch(/Needs you\s1 thing/);
  await textOf('[aria-label="Mon 4 Jan"]').toContain('Post a');
  const answers = [];
  page.on('response', (answer) => answers.push(`${/api\/(\w+)/.exec(answer.url())?.[1]} ${answer.status()}`));

  await page.clock.fastForward('00:20');
  await expect.poll(() => answers.toSorted()).toEqual(['channels 200', 'slots 304']);

  await world.hold({ id: 'b' });
  await world.pause({});
  await expect
    .poll(async () => {
      await page.clock.fastForward('00:20');
      return page.locator('.figure:last-child').innerText();
    })
    .toContain('Paused');
  // Had an unchanged round asked for the needs, it would have been told so.
  expect(answers).not.toContain('needs 304');
});

test('an unconfirmed slot is resolved by hand', async () => {
  const world = await openWorld('sqlite');
  const { destination } = world.runtime;
  world.runtime.destination = (target) => ({
    ...destination(target),
    send: async () => ({ kind: 'doubtful', reason: 'No answer came.' }),
    settle: async () => ({ kind: 'unavailable', cause: 'destination_down', reason: 'No answer came.' }),
  });
  await world.import(['a']);
  await world.runUntil('2027-01-04T09:30:00Z');
  const { button, textOf } = await open(world, `slot?id=${slotAt('2027-01-04T09:00:00Z')}`);
  await textOf('.verdict').toContain('never said whether it arrived');

  await button('It was published').click();
  await button('Resolve the slot').click();

  await textOf('.verdict .state').toBe('Published');
  expect(await world.outcomes()).toEqual([['published', 'a']]);
});

test('the report gives the rates and the causes', async () => {
  const world = await openBreach();
  await world.import(['c', 'd']);
  await world.runUntil('2027-01-04T19:00:00Z');
  const { textOf } = await open(world, 'report');

  await textOf('.figures').toMatch(/Fill rate\s66.6%\s2 of 3 slots/);
  await textOf('.legend').toMatch(/Published 2\s+Breached 1/);
  await textOf('.bars').toMatch(/Nothing eligible in stock\s1/);
});

test("a week's past slots get their texts in one request", async () => {
  const world = await openWorld('sqlite');
  await world.import([...'abcdef']);
  await world.runUntil('2027-01-05T19:00:00Z');
  const { page, visit, textOf } = await open(world, 'report');
  await page.reload();
  const routes = [];
  page.on('request', (request) => routes.push(new URL(request.url()).pathname));

  await visit('calendar');
  await textOf('.slot.stored .excerpt').toMatch(/Post a\nPost b\nPost c\nPost d\nPost e\nPost f/);
  expect(routes.filter((route) => /trail|headlines/.test(route))).toEqual(['/api/headlines']);
});

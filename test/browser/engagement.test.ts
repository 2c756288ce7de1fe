import { expect, test } from 'vitest';
import { openHistory, readAfter } from '../engagement/stage.ts';
import { openWorld } from '../support/world.ts';
import { faultsOf } from './axe.ts';
import { useBrowser, WIDTHS } from './console.ts';

const open = useBrowser();

test.each(WIDTHS)(
  'on a %s, counts are beside each post, and the report finds the best hour',
  async (screen) => {
    const { world, history } = await openHistory('sqlite', { timezone: 'Asia/Tokyo' });
    const tuesday = (day, likeCount) => ({
      at: `2026-12-${day}T03:10:00Z`,
      category: 'tips',
      counts: { likeCount, repostCount: 0 },
    });
    await history([
      tuesday(15, 4),
      tuesday(22, 6),
      tuesday(29, 20),
      { at: '2027-01-01T00:00:00Z', text: 'It went far', counts: { likeCount: 1200, repostCount: 30 } },
      { at: '2027-01-02T00:00:00Z', text: 'Nobody knows' },
    ]);
    await readAfter(world);
    const { page, visit, row, textOf } = await open(world, 'queue?list=published', { screen });

    expect(await row('It went far').locator('.counts').textContent()).toBe('Likes 1,200Reposts 30');
    expect(await row('Nobody knows').locator('.counts').count()).toBe(0);
    expect(await faultsOf(page)).toEqual([]);

    await visit('report');
    await textOf('.engagement .figures').toMatch(/13\s4 of 5 posts counted.*1,230.*Replies\s–\sNot known/s);
    // One post that went far does not make its hour the best.
    await textOf('.engagement').toContain('The best is Tue 12:00, with a median of 6 over 3 posts.');
    await textOf('.best li:first-child a').toBe('It went far');
    await textOf('.engagement .bars').toMatch(/tips \(3 posts\)\s6/);
    expect(await faultsOf(page)).toEqual([]);
  },
);

test('a channel whose destination counts nothing has no engagement in its report', async () => {
  const world = await openWorld('sqlite');
  await world.import(['a']);
  await world.runUntil('2027-01-04T10:00:00Z');
  const { page, textOf } = await open(world, 'report');

  await textOf('.figures').toContain('1 of 1 slot');
  expect(await page.locator('.engagement').count()).toBe(0);
});

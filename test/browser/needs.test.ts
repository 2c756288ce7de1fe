import { expect, test } from 'vitest';
import { openTroubles } from '../support/troubles.ts';
import { faultsOf } from './axe.ts';
import { useBrowser, WIDTHS } from './console.ts';

const open = useBrowser();

test.each(WIDTHS)(
  'on a %s all that needs the user is listed, and is put right from the list',
  async (screen) => {
    const world = await openTroubles();
    const { page, button, textOf } = await open(world, '', { screen });
    const need = (label) => page.locator('.needs > li', { has: page.locator('.badge', { hasText: label }) });
    await textOf('.figure:last-child').toMatch(/Needs you\s7 things/);

    await page.getByRole('link', { name: 'Unconfirmed · Login failed · Paused' }).click();
    await textOf('.needs .badge').toBe(
      [
        'Unconfirmed',
        'Login failed',
        'Paused',
        'To approve',
        'Gap',
        'Pinned in a pause',
        'Missed its time',
        'Held',
      ].join('\n'),
    );
    expect(await page.locator('main').innerText()).not.toMatch(/--\w|`|\dT\d/);
    expect(await faultsOf(page)).toEqual([]);

    await button('Resume', need('Paused')).click();
    await button('Reschedule', need('Missed its time')).click();
    await button('Queue it').click();
    await textOf('.toast').toContain('Back in the queue');
    expect(await world.item('missed')).toMatchObject({
      state: 'queued',
      predictedAt: '2027-01-05T09:00:00Z',
    });

    await need('Unconfirmed').getByRole('link', { name: 'Resolve' }).click();
    await button('It was published').click();
    await button('Resolve the slot').click();
    await textOf('.verdict .state').toBe('Published');
    await page.getByRole('link', { name: 'Needs you' }).click();
    await textOf('.needs .badge').toBe(['Login failed', 'To approve', 'Gap', 'Gap', 'Held'].join('\n'));
  },
);

import { writeXlsx } from 'hucre';
import { describe, expect, test } from 'vitest';
import { openFeedWorld } from '../support/feeds.ts';
import { openWorld } from '../support/world.ts';
import { faultsOf } from './axe.ts';
import { useBrowser, WIDTHS } from './console.ts';

const open = useBrowser();

const choose = (page, name, bytes) =>
  page.locator('[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(bytes) });

const queued = async (world) => (await world.queue({ state: ['queued'] })).items.map(({ text }) => text);

describe.each(WIDTHS)('on a %s', (screen) => {
  test('a dropped file shows where each row lands and what is wrong, and only its good rows are taken', async () => {
    const world = await openWorld('sqlite');
    await world.import(['a']);
    const { page, button, row, textOf } = await open(world, 'import', { screen });
    await textOf('.chooser').toContain('Drop a file here');
    expect(await faultsOf(page)).toEqual([]);

    const file =
      'Text,at\nBackups are hopes,\nToo late,2020-01-01 09:00\n<b>Doors open</b>,2027-01-06 10:00\n';
    const dataTransfer = await page.evaluateHandle((file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file], 'plan.csv'));
      return transfer;
    }, file);
    await page.locator('h1').dispatchEvent('drop', { dataTransfer });

    await textOf('.headed h2').toBe('2 new and 1 left out');
    expect(await row('Backups').innerText()).toMatch(/12:00\sToday.*Row 2/s);
    expect(await row('<b>Doors open</b>').innerText()).toMatch(/10:00\sWed 6 Jan.*Pinned/s);
    expect(await row('Too late').innerText()).toMatch(/Left out.*"at" is .*in the past.*Row 3/s);
    expect(await faultsOf(page)).toEqual([]);
    expect(await queued(world)).toEqual(['Post a']);

    await button('Import 2 rows').dblclick();
    await textOf('.headed h2').toBe('Imported: 2 new and 1 left out');
    expect(await queued(world)).toEqual(['Post a', 'Backups are hopes', '<b>Doors open</b>']);
  });

  test("a feed's health is shown, and it can be read at once", async () => {
    const world = await openFeedWorld('sqlite');
    await world.readFeeds();
    const { page, button, textOf } = await open(world, 'feeds', { screen });
    await textOf('.feed').toMatch(/Healthy.*Last read\sToday, 08:00.*None yet/s);

    world.publish('new');
    world.publish('stale', { title: 'Last year', at: Date.parse('2026-12-01') });
    await button('Read now').click();
    await textOf('.feed').toMatch(/1 post queued.*1 left out then\sLast year/s);
    expect(await world.slugs('queued')).toEqual(['new']);

    world.runtime.fetch = async () => ({ kind: 'failed', cause: 'it answered 503' });
    await button('Read now').click();
    await textOf('.feed').toMatch(/Failing.*503/s);
    expect(await page.locator('.toast .good').count()).toBe(0);
    expect(await faultsOf(page)).toEqual([]);
  });
});

test('what the command line asks by a flag, the console asks by a choice', async () => {
  const world = await openWorld('sqlite');
  const { page, button, textOf } = await open(world, 'import');

  await choose(
    page,
    'plan.csv',
    Buffer.from('Text,at,Due soon\nCaf\xe9 opens,01/02/2027 10:00,yes\n', 'latin1'),
  );
  await textOf('.problems').toContain('Save it as UTF-8, or choose its encoding.');
  await page.getByLabel('Encoding').selectOption('Western European');
  await page.getByLabel('Leave out the column “Due soon”').check();
  await page.getByLabel('Dates are written').selectOption('dmy');
  await textOf('.items').toMatch(/10:00\sMon 1 Feb\sCafé opens/);
  await button('Import 1 row').click();
  await textOf('.headed h2').toBe('Imported: 1 new');

  const sheets = ['May', 'Ideas'].map((name) => ({ name, rows: [['Text'], [`From the sheet ${name}`]] }));
  await choose(page, 'plan.xlsx', await writeXlsx({ sheets }));
  await page.getByLabel('Sheet').selectOption('May');
  await button('Import 1 row').click();
  await expect.poll(() => queued(world)).toEqual(['From the sheet May', 'Café opens']);
});

test('the same file again imports nothing, and a corrected one replaces its post only when asked to', async () => {
  const world = await openWorld('sqlite');
  const { page, button, textOf } = await open(world, 'import');
  const fileWith = (day) => `Text\nName an alert well\nThe meetup is on ${day} at the library\n`;
  await choose(page, 'plan.csv', fileWith('Tuesday'));
  await button('Import 2 rows').click();
  await textOf('.headed h2').toContain('Imported');

  await choose(page, 'plan.csv', fileWith('Tuesday'));
  await textOf('.headed h2').toBe('2 in already');
  expect(await button('Import').isDisabled()).toBe(true);

  await choose(page, 'plan.csv', fileWith('Thursday'));
  await textOf('.headed h2').toBe('1 in already and 1 left out');
  await textOf('.items .problems').toMatch(/It takes the place of this post.*on Tuesday/s);
  await page.getByLabel('Replace the posts whose rows have changed').check();
  await button('Import 1 row').click();
  await expect
    .poll(() => queued(world))
    .toEqual(['Name an alert well', 'The meetup is on Thursday at the library']);
});

import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { readFiles } from '../../src/intake/files.ts';
import { stockFiles } from '../../src/intake/stock-files.ts';
import { openCli } from '../support/cli.ts';
import { openFormat1 } from '../support/format-1.ts';
import { monday } from '../support/posting.ts';
import { STORES } from '../support/stores.ts';
import { problemsOf } from '../support/world.ts';
import { openDesk } from './desk.ts';

const SYNC = { sync: true };
const [MARKET, CHOIR, BRIDGE, POOL] = [
  'Fresh quinces at the market this week',
  'Our choir is looking for tenors',
  'Roadworks close Mill Bridge overnight',
  'The pool reopens after its refit',
];
const CHOIR_TYPO = 'Our chior is looking for tenors';

describe('rows that have gone', () => {
  test.each(STORES)(
    '%s: draw a warning, are cancelled by --sync, and come back with their rows',
    async (store) => {
      const desk = await openDesk(store);
      await desk.save([POOL, MARKET, { id: 'choir', text: CHOIR }, BRIDGE]);
      await desk.runUntil(monday('10:00'));
      const { warnings } = await desk.save([BRIDGE]);
      expect(warnings.map(({ code }) => code)).toEqual(['row_gone', 'row_gone']);
      expect(await desk.save([BRIDGE], { ...SYNC, dryRun: true })).toMatchObject({ cancelled: 2 });
      expect(await desk.queued()).toEqual([MARKET, CHOIR, BRIDGE]);

      expect(await desk.save([BRIDGE], SYNC)).toMatchObject({ cancelled: 2, warnings: [] });
      expect(await desk.queued()).toEqual([BRIDGE]);
      await desk.save([MARKET, BRIDGE]);
      expect(await desk.queued()).toEqual([MARKET, BRIDGE]);
    },
  );

  test('--sync leaves what came from other files or from add, and a row that another file still has', async () => {
    const desk = await openDesk();
    await desk.save([MARKET, CHOIR], { file: 'other.jsonl' });
    await desk.import([{ text: POOL }]);
    await desk.save([BRIDGE, CHOIR]);
    expect(await desk.save([BRIDGE], SYNC)).toMatchObject({ cancelled: 0, warnings: [] });
    expect(await desk.save([MARKET], { file: 'other.jsonl', ...SYNC })).toMatchObject({ cancelled: 1 });
    expect(await desk.queued()).toEqual([MARKET, POOL, BRIDGE]);
  });

  test('one file can stock two channels in turn, and a row that names its channel can leave it', async () => {
    const desk = await openDesk();
    desk.setChannels({ posts: {}, toots: {} });
    await desk.save([MARKET, { text: CHOIR, channel: 'toots' }], { channel: 'posts' });
    await desk.save([MARKET, { text: CHOIR, channel: 'toots' }], { channel: 'toots', ...SYNC });
    expect(await desk.queued()).toEqual([MARKET, CHOIR, MARKET]);
    await desk.save([MARKET], { channel: 'posts', ...SYNC });
    expect(await desk.queued()).toEqual([MARKET, MARKET]);
  });

  test('an article that has left its folder is cancelled, and one that was renamed goes out once', async () => {
    const desk = await openDesk();
    for (const [name, text] of Object.entries({ market: MARKET, choir: CHOIR, pool: POOL }))
      desk.write(`drafts/${name}.md`, `# ${text}\n`);
    await desk.read(['drafts']);
    rmSync(join(desk.dir, 'drafts/pool.md'));
    renameSync(join(desk.dir, 'drafts/choir.md'), join(desk.dir, 'drafts/tenors.md'));
    expect(await desk.read(['drafts/market.md'], SYNC)).toMatchObject({ cancelled: 0 });
    await desk.read(['./drafts/'], SYNC);
    const { items } = await desk.queue({ state: ['queued'] });
    expect(items.map(({ id }) => id)).toEqual(['tenors', 'market']);
  });
});

describe('which file it is', () => {
  const lines = (...texts) => texts.map((text) => JSON.stringify({ text })).join('\n');

  test('another path to it, or a link, is the same file', async () => {
    const { cwd, write, json, slotline } = openCli();
    write('stock/week.jsonl', lines(MARKET, CHOIR, POOL));
    await json('import', 'stock/week.jsonl');
    symlinkSync(join(cwd, 'stock'), join(cwd, 'link'));
    write('stock/week.jsonl', lines(BRIDGE, POOL));
    const { stdout } = await slotline('import', join(cwd, 'link/../link/week.jsonl'), '--sync');
    expect(stdout).toContain('1 added, 2 cancelled, 1 skipped as already in.');
  });

  test('a file that was moved is still the truth for its items', async () => {
    const desk = await openDesk();
    await desk.save([MARKET, CHOIR_TYPO, BRIDGE, POOL]);
    rmSync(join(desk.dir, 'stock.jsonl'));
    const moved = { file: 'january/posts.jsonl' };
    expect(await desk.save([MARKET, CHOIR, BRIDGE], { ...moved, update: true })).toMatchObject({
      updated: 1,
    });
    expect(await desk.save([MARKET, CHOIR, BRIDGE], { ...moved, ...SYNC })).toMatchObject({ cancelled: 1 });
  });

  test('a copy of it corrects its items, but cancels none while the original has them', async () => {
    const desk = await openDesk();
    await desk.save([MARKET, CHOIR_TYPO, BRIDGE, POOL]);
    const answer = await desk.save([MARKET, CHOIR, BRIDGE], { file: 'stock (1).jsonl', ...SYNC });
    expect(answer).toMatchObject({ added: 0, updated: 1, cancelled: 0 });
  });

  test('standard input is corrected too, but cannot say that a row has gone', async () => {
    const { json, slotline, terminal } = openCli();
    const piped = (text) => Object.assign(terminal, { stdin: Readable.from([Buffer.from(text)]) });
    piped(lines(CHOIR_TYPO));
    await json('import', '-');
    piped(lines(CHOIR));
    expect(await json('import', '-', '--update')).toMatchObject({ added: 0, updated: 1 });
    piped(lines(POOL));
    expect(await slotline('import', '-', '--sync')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('name the file'),
    });
  });

  test('an emptied or missing file cancels nothing, and --sync says what is wrong with it', async () => {
    const { write, json } = openCli();
    write('stock.jsonl', lines(CHOIR));
    await json('import', 'stock.jsonl');
    write('stock.jsonl', '');
    expect((await json('import', 'stock.jsonl', '--sync')).problems).toMatchObject([{ code: 'no_rows' }]);
    expect((await json('import', 'stok.jsonl', '--sync')).problems).toMatchObject([{ code: 'no_such_file' }]);
    expect((await json('queue')).items).toMatchObject([{ state: 'queued' }]);
  });
});

describe.each([
  ['this release', () => {}],
  ['format 1', (desk) => desk.forgetRows()],
])('rows imported by %s', (_, age) => {
  const ROWS = [
    { text: POOL, at: '2027-01-04 09:00' },
    { text: MARKET, plannedFor: '2027-01-05' },
    { id: 'choir', text: CHOIR, plannedFor: '2027-07-05 09:00' },
    BRIDGE,
  ];

  test("are skipped after a change of the channel's zone, and after a change of its name as well", async () => {
    const desk = await openDesk();
    await desk.save(ROWS);
    await desk.runUntil(monday('10:00'));
    await age(desk);
    desk.setChannels({ posts: { timezone: 'Asia/Tokyo' } });
    expect(await desk.save(ROWS, { dryRun: true })).toMatchObject({ skipped: 4 });
    await desk.runUntil(monday('10:05'));
    desk.setChannels({ news: { timezone: 'America/Chicago', formerly: 'posts' } });
    await desk.runUntil(monday('10:10'));
    desk.setChannels({ news: { timezone: 'America/Chicago' } });
    expect(await desk.save(ROWS, SYNC)).toMatchObject({ skipped: 4, cancelled: 0, warnings: [] });
  });

  test('are corrected, and one that has gone out is not sent again', async () => {
    const desk = await openDesk();
    await desk.save(['The pool reopens after its reift', CHOIR_TYPO, MARKET]);
    await desk.runUntil(monday('10:00'));
    await age(desk);
    await desk.save([POOL, CHOIR, MARKET], { update: true });
    expect(await desk.queued()).toEqual([CHOIR, MARKET]);
  });

  test('a time that is changed by an hour is no change of zone', async () => {
    const desk = await openDesk();
    await desk.save([{ text: POOL, at: '2027-01-05 09:00' }]);
    await age(desk);
    const { items } = await desk.save([{ text: POOL, at: '2027-01-05 10:00' }], { update: true });
    expect(items).toMatchObject([{ outcome: 'updated', at: '2027-01-05T10:00:00Z' }]);
  });
});

describe('an item with no file on record', () => {
  test('is never cancelled on a guess, but is once an import has found its row', async () => {
    const desk = await openDesk();
    const { items } = await desk.save([MARKET, CHOIR, POOL]);
    await desk.forgetRows();
    expect(await desk.save([MARKET, CHOIR], SYNC)).toMatchObject({
      cancelled: 0,
      warnings: [{ code: 'row_may_have_gone', itemId: items[2].id }],
    });
    await desk.save([MARKET], SYNC);
    expect(await desk.queued()).toEqual([MARKET, POOL]);
  });

  test("the last release's own stock file is all in", async () => {
    const world = await openFormat1('sqlite');
    const { rows } = await readFiles(['stock.jsonl'], { cwd: world.dir });
    const stock = stockFiles(['stock.jsonl'], rows, world.dir, world.dir);
    expect(await world.importFiles({ rows, stock, ...SYNC })).toMatchObject({
      skipped: rows.length,
      cancelled: 0,
    });
  });
});

describe('add is a new wish', () => {
  test('a published tip is refused as a duplicate, and queued each time that a repeat is allowed', async () => {
    const desk = await openDesk();
    await desk.import([{ text: POOL }]);
    await desk.runUntil(monday('09:01'));
    expect(await problemsOf(desk.import([{ text: POOL }]))).toContainEqual(
      expect.objectContaining({ check: 'duplicate' }),
    );
    for (const time of ['12:01', '18:01']) {
      const again = [{ text: POOL, allowRepeat: 'a reminder' }];
      expect(await desk.import(again)).toMatchObject({ added: 1 });
      expect(await desk.import(again)).toMatchObject({ added: 0, skipped: 1 });
      await desk.runUntil(monday(time));
    }
    expect(await desk.sent()).toEqual([POOL, POOL, POOL]);
  });

  test('a cancelled text is queued again, unless its row has the id', async () => {
    const desk = await openDesk();
    const rows = [{ text: POOL }, { id: 'choir', text: CHOIR }];
    for (const { id } of (await desk.import(rows)).items) await desk.cancel({ id });
    expect(await desk.import(rows)).toMatchObject({ added: 1, skipped: 1 });
    expect(await desk.queued()).toEqual([POOL]);
  });

  test('a text that is still queued is a retry at first, and later a duplicate', async () => {
    const desk = await openDesk();
    const rows = [{ text: POOL, plannedFor: '2027-02-01' }];
    await desk.import(rows);
    expect(await desk.import(rows)).toMatchObject({ skipped: 1 });
    desk.clock.set(monday('09:30'));
    expect(await problemsOf(desk.import(rows))).toContainEqual(
      expect.objectContaining({ check: 'duplicate' }),
    );
  });
});

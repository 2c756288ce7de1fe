import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { exportTo } from '../../src/operations/backup/export.ts';
import { toLine } from '../../src/operations/backup/lines.ts';
import { openCli } from '../support/cli.ts';
import { openWorld } from '../support/world.ts';

async function exported() {
  const cli = openCli();
  await cli.slotline('add', 'First', '--id', 'a');
  await cli.slotline('add', 'Second', '--id', 'b');
  const { stdout } = await cli.slotline('export', 'backup.jsonl');
  const read = (name) => readFileSync(join(cli.cwd, name), 'utf8');
  return { ...cli, stdout, read, text: read('backup.jsonl') };
}

describe('export', () => {
  test('writes a private file, and replaces only an export unless forced', async () => {
    const { slotline, stdout, cwd, write, read, text } = await exported();
    expect(stdout).toContain('Exported 2 items, 0 slots and 0 images');
    expect(statSync(join(cwd, 'backup.jsonl')).mode & 0o777).toBe(0o600);
    expect((await slotline('export', 'backup.jsonl')).code).toBe(0);

    write('notes.txt', 'Mine');
    expect([(await slotline('export', 'notes.txt')).code, read('notes.txt')]).toEqual([1, 'Mine']);
    expect([(await slotline('export', 'notes.txt', '--force')).code, read('notes.txt')]).toEqual([0, text]);
    expect((await slotline('export', '.', '--force')).stderr).toContain('not a file');
    expect((await slotline('export', 'nowhere/b.jsonl')).stderr).toContain('There is no folder');
  });

  test('an empty store, or one that fails partway, leaves the earlier export as it was', async () => {
    const { cwd, read, text } = await exported();
    const [file, before] = [join(cwd, 'backup.jsonl'), readdirSync(cwd)];
    const { runtime } = await openWorld('sqlite');
    await expect(exportTo(runtime, { file })).rejects.toThrow('The store has no items');
    const store = { ...runtime.store, get: () => Promise.reject(new Error('Cut off')) };
    await expect(exportTo({ ...runtime, store }, { file })).rejects.toThrow('Cut off');
    expect([read('backup.jsonl'), readdirSync(cwd)]).toEqual([text, before]);
  });
});

describe('restore', () => {
  test('a long one shows a terminal how far it has come', async () => {
    const { slotline, write, terminal } = openCli();
    write('stock.jsonl', Array.from({ length: 1000 }, (_, n) => `{"text": "Tip ${n}"}`).join('\n'));
    await slotline('import', 'stock.jsonl');
    await slotline('export', 'backup.jsonl');
    terminal.isTTY = true;
    expect((await slotline('restore', 'backup.jsonl', '--dry-run')).stderr).toContain('Restoring: 100%');
  });

  test('a dry run writes nothing, and a real one pauses, whatever the line endings', async () => {
    const { text } = await exported();
    const { slotline, json, write, cwd } = openCli();
    write('backup.jsonl', `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`);
    expect(await json('restore', 'backup.jsonl', '--dry-run')).toMatchObject({ dryRun: true, items: 2 });
    expect(readdirSync(cwd)).not.toContain('.slotline');
    expect((await slotline('restore', 'backup.jsonl')).stdout).toMatch(/Restored 2 items.*\nPaused: posts/);
    expect(await json('restore', 'backup.jsonl')).toMatchObject({ items: 0, kept: 2 });
  });

  test('a file with any fault is refused, with its line, before anything is written', async () => {
    const { text } = await exported();
    const lines = text.split(/(?<=\n)/);
    const { sum: _, ...record } = JSON.parse(lines[3]);
    const escaping = toLine({ ...record, item: { ...record.item, id: '../b' } });
    const { json, write } = openCli();
    for (const [content, row, message] of [
      [lines.slice(0, -1).join(''), 4, 'no end marker'],
      [text.slice(0, -100), 4, 'cut short'],
      [text.replace('Second', 'Secund'), 4, 'checksum'],
      [lines.toSpliced(2, 1).join(''), 4, 'had 5 lines'],
      [lines.with(3, lines[2]).join(''), 4, 'twice'],
      [lines.with(3, escaping).join(''), 4, 'item.id'],
      [text + text, 6, 'after the end marker'],
      [text.replace('"format":2', '"format":3'), 1, 'Upgrade Slotline'],
      ['{"text": "Hello"}\n', 1, 'not a Slotline export'],
      ['', 1, 'not a Slotline export'],
    ]) {
      write('bad.jsonl', content);
      const { problems } = await json('restore', 'bad.jsonl');
      expect(problems).toMatchObject([{ row, message: expect.stringContaining(message) }]);
    }
    expect((await json('queue')).items).toEqual([]);
    expect((await json('add', 'Hello')).items[0].predictedAt).toBe('2027-01-04T00:00:00Z');
  });
});

describe('--csv', () => {
  const rowsOf = ({ stdout }) => parse(stdout, { bom: true, columns: true });

  test("a user's text stays text, in a file that Excel reads as UTF-8", async () => {
    const { slotline, write } = openCli();
    const formulas = ['=1+1', '+SUM(A1)', '-2 degrees', '@me.test hello'];
    const plain = '日本語, "quoted";\nnext line 🎉';
    write('rows.jsonl', [...formulas, plain].map((text) => JSON.stringify({ text })).join('\n'));
    await slotline('import', 'rows.jsonl');

    const output = await slotline('queue', '--csv');
    expect(output.stdout).toMatch(/^\ufeff"id",.*\r\n$/s);
    expect(rowsOf(output).map(({ text }) => text)).toEqual([...formulas.map((text) => `'${text}`), plain]);
  });

  test('slots are rows, no rows leave the header, and JSON is the alternative', async () => {
    const { slotline, clock } = openCli();
    await slotline('add', 'Hello', '--id', '=a');
    clock.set('2027-01-04T00:00:00Z');
    await slotline('run', '--once');
    expect(rowsOf(await slotline('slots', '--csv', '--state', 'published'))).toMatchObject([
      { at: '2027-01-04T00:00:00Z', itemId: "'=a", oneOff: 'false', substituteCycles: '0', reason: '' },
    ]);
    expect((await slotline('slots', '--csv', '--state', 'breached')).stdout).toMatch(
      /^\ufeff"id",.*"detail"\r\n$/,
    );
    expect((await slotline('slots', '--csv', '--json')).code).toBe(2);
  });
});

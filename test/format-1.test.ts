import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Libsql from 'libsql';
import { expect, test } from 'vitest';
import { openCli } from './support/cli.ts';
import { expected, FIXTURE } from './support/format-1.ts';

function open({ withData }) {
  const cli = openCli({});
  cpSync(FIXTURE, cli.cwd, { recursive: true });
  if (withData) cpSync(join(FIXTURE, 'data'), join(cli.cwd, '.slotline'), { recursive: true });
  cli.clock.set('2027-01-05T11:59:00Z');
  return cli;
}

/** What a user would miss: the images, the memory of the gates, of imports and of sessions, and the schedule. */
async function expectItToCarryOn({ json, clock }) {
  const { storedImages } = expected.items.find(({ id }) => id === 'picture');
  const [{ hash }] = Object.values(storedImages);
  const reuse = JSON.stringify({ text: 'Once more', images: [{ hash, alt: '' }] });
  expect(await json('add', '--row', reuse, '-c', 'posts', '--dry-run')).toMatchObject({ added: 1 });
  expect(await json('import', 'stock.jsonl')).toMatchObject({ added: 0, skipped: 10 });

  const refusal = async (...args) =>
    (await json(...args, '-c', 'articles')).problems.map(({ check }) => check);
  expect(await refusal('add', 'Out of turn')).toEqual(['duplicate']);
  expect(
    await refusal('add', 'Council announces the harbour ferry will run all night from next month'),
  ).toEqual(['citation']);
  expect(await refusal('post-now', 'Again', '--session', 'once')).toEqual(['session']);

  for (const time of ['2027-01-05T12:00:00Z', '2027-01-06T09:00:00Z']) {
    clock.set(time);
    expect((await json('run', '--once')).ok).toBe(true);
  }
  const { slots } = await json('slots', '--since', '2027-01-05 12:00', '--state', 'published');
  expect(slots.map(({ itemId }) => itemId)).toEqual(['claimed', 'sequel']);
}

test('data stored at format 1 opens whole', async () => {
  const cli = open({ withData: true });

  expect((await cli.json('queue')).items).toMatchObject(expected.items);
  expect((await cli.json('slots')).slots).toMatchObject(expected.slots);
  for (const [id, events] of Object.entries(expected.trails)) {
    expect((await cli.json('trail', id)).events).toMatchObject(events);
  }
  expect((await cli.json('token', 'list')).tokens).toMatchObject([{ name: 'reader' }]);
  await expectItToCarryOn(cli);
});

/** The stamp and the rows of a database file. */
function contentsOf(file) {
  const db = new Libsql(file);
  const all = (sql) => db.prepare(sql).raw().all();
  return { stamp: all('PRAGMA user_version')[0][0], rows: all('SELECT * FROM store_rows') };
}

test('a database is copied before its first new row, and stamped only once it is migrated', async () => {
  const { slotline, cwd } = open({ withData: true });
  const file = join(cwd, '.slotline/slotline.db');
  const copy = `${file}.format-1`;
  const original = contentsOf(file);

  for (const command of ['queue', 'slots', 'forecast', 'report'])
    expect((await slotline(command)).code).toBe(0);
  expect(contentsOf(file)).toEqual(original);
  expect(existsSync(copy)).toBe(false);

  expect((await slotline('cancel', 'sequel')).stderr).toContain(copy);
  expect(contentsOf(file).stamp).toBe(1);
  expect((await slotline('run', '--once')).stderr).not.toContain(copy);
  expect(contentsOf(file).stamp).toBe(2);
  expect(contentsOf(copy)).toEqual(original);
  expect(statSync(copy).mode & 0o777).toBe(0o600);
});

test('a database that cannot be copied is not written to', async () => {
  const { slotline, cwd, clock } = open({ withData: true });
  const file = join(cwd, '.slotline/slotline.db');
  const original = contentsOf(file);
  clock.set('2027-01-05T12:05:00Z');
  mkdirSync(`${file}.format-1`);

  expect((await slotline('cancel', 'sequel')).stderr).toContain('Could not keep a copy');
  expect(contentsOf(file)).toEqual(original);
  rmSync(`${file}.format-1`, { recursive: true });
  expect((await slotline('cancel', 'sequel')).code).toBe(0);
});

test.each([
  ['is refused while an engine of the earlier release runs', '11:59:30', 'running', 'earlier_engine'],
  ['goes ahead as soon as that engine has stopped', '11:59:30', 'stopped', undefined],
  ['goes ahead if what has the file open is no engine', '12:01:00', 'running', undefined],
])('an upgrade %s', async (_, time, other, code) => {
  const { json, cwd, clock } = open({ withData: true });
  const file = join(cwd, '.slotline/slotline.db');
  const connection = new Libsql(file);
  connection.exec('PRAGMA journal_mode = WAL; SELECT count(*) FROM store_rows');
  if (other === 'stopped') connection.close();
  clock.set(`2027-01-05T${time}Z`);

  expect((await json('cancel', 'sequel')).problems?.[0].code).toBe(code);
  // This also shows that the file has not been left locked.
  expect(contentsOf(file).rows.some((row) => row[4] === 2)).toBe(!code);
  connection.close();
});

test('an export at format 1 restores whole', async () => {
  const cli = open({ withData: false });
  expect((await cli.json('restore', 'export.jsonl')).ok).toBe(true);
  await cli.json('resume', 'articles');

  // The claimed item is back in the queue, and its slot, which had not sent, is scheduled afresh.
  const kept = ({ id, text, title, thread, source, storedImages, approved, publishedAt }) =>
    JSON.stringify([id, text, title, thread, source, storedImages, approved, publishedAt]);
  expect((await cli.json('queue')).items.map(kept).sort()).toEqual(expected.items.map(kept).sort());
  for (const [id, events] of Object.entries(expected.trails)) {
    if (id === 'articles-20270105T120000Z') continue;
    expect((await cli.json('trail', id)).events.slice(0, events.length)).toMatchObject(events);
  }
  await expectItToCarryOn(cli);
});

test('data from a later format is refused untouched', async () => {
  const { slotline, cwd } = open({ withData: true });
  const file = join(cwd, '.slotline/slotline.db');
  new Libsql(file).exec('PRAGMA user_version = 3');
  const before = readFileSync(file);

  expect(await slotline('run', '--once')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/upgrade/i),
  });
  expect(readFileSync(file).equals(before)).toBe(true);
});

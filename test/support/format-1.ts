import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Libsql from 'libsql';
import { readSettings } from '../../src/settings/file.ts';
import { openDatabase, sqliteStore } from '../../src/store/engine/sqlite.ts';
import { openDynamoStore, TABLES } from './stores.ts';
import { openWorld } from './world.ts';

// The fixture is what format 1 stored. It is never regenerated: a later format adds a folder and a migration.

export const FIXTURE = join(import.meta.dirname, '../fixtures/format-1');
export const expected = JSON.parse(readFileSync(join(FIXTURE, 'expected.json'), 'utf8'));
// A prediction is not stored, and this one gives its cause where the release that wrote the fixture did not.
expected.items.find(({ id }) => id === 'timely').predictedRefusal.reason =
  'The slot it was pinned to passed without it, as it was not approved.';
export const IN_FLIGHT = 'articles-20270105T120000Z';

const SELECT = 'SELECT tbl, pk, sk, version, format, data FROM store_rows ORDER BY tbl, pk, sk';
const rowsIn = (db) =>
  db
    .prepare(SELECT)
    .raw()
    .all()
    .map(([table, pk, sk, version, format, json]) => ({
      table,
      pk,
      sk,
      version,
      format,
      data: JSON.parse(json),
    }));

/** Each gives a store that holds the database's rows, and a way round the adapter to what is really stored. */
const BACK_DOORS = {
  async sqlite(file) {
    const db = openDatabase(file);
    db.exec('PRAGMA synchronous = OFF');
    const insert = db.prepare('INSERT OR REPLACE INTO store_rows VALUES (?, ?, ?, ?, 1, ?)');
    return {
      store: sqliteStore(db),
      storedRows: async () => rowsIn(db),
      put: async ({ table, pk, sk, version, data }) =>
        insert.run(table, pk, sk, version, JSON.stringify(data)),
    };
  },
  async dynamodb(file) {
    const { dynamo, store } = await openDynamoStore({
      faults: { emptyPage: 0.05, lostReply: 0.1 },
      maxAttempts: 10,
    });
    const put = ({ table, pk, sk, version, data }) =>
      dynamo.call('PutItem', {
        TableName: TABLES[table],
        Item: {
          pk: { S: pk },
          sk: { S: sk },
          version: { S: version },
          format: { N: '1' },
          data: { S: JSON.stringify(data) },
        },
      });
    const scan = async (table) =>
      (await dynamo.call('Scan', { TableName: TABLES[table] })).Items.map(
        ({ pk, sk, version, format, data }) => ({
          table,
          pk: pk.S,
          sk: sk.S,
          version: version.S,
          format: Number(format.N),
          data: JSON.parse(data.S),
        }),
      );
    for (const row of rowsIn(new Libsql(file))) await put(row);
    return { store, put, storedRows: async () => [...(await scan('queue')), ...(await scan('slots'))] };
  },
};

/**
 * A world on the fixture's rows, in either store, half a minute before the slot that is in flight there.
 * `writeAsFormat1(rows)` stands for one commit of the last release, and `storedRows()` gives rows as they lie.
 */
export async function openFormat1(kind) {
  const world = await openWorld('sqlite', { now: '2027-01-05T11:59:30Z' });
  cpSync(FIXTURE, world.dir, { recursive: true });
  cpSync(join(FIXTURE, 'data/images'), join(world.dir, 'images'), { recursive: true });
  const { store, put, storedRows } = await BACK_DOORS[kind](join(world.dir, 'data/slotline.db'));
  world.runtime = { ...world.runtime, store, settings: readSettings(world.dir).settings };
  await world.executions.set({ name: IN_FLIGHT, slotId: IN_FLIGHT, at: Date.parse('2027-01-05T11:59:59Z') });
  let commits = 0;
  return Object.assign(world, {
    storedRows,
    async writeAsFormat1(rows) {
      const version = `old-${++commits}`;
      for (const [table, pk, sk, data] of rows) await put({ table, pk, sk, version, data });
    },
  });
}

/** The rows of a publication in `articles`, with a piece and a lookup key that today's traits would never give. */
export function oldPublication(id, text, time) {
  const at = Date.parse(time);
  const place = `${new Date(at).toISOString()}#${id}`;
  const added = { seq: 1, at, to: 'published', reason: 'Imported as history.' };
  const item = {
    id,
    channel: 'articles',
    state: 'published',
    content: { text },
    placement: {},
    importedAs: [id],
  };
  const whole = { ...item, rank: 'a0', recordKey: '3n6b6y2kl5fsa', added, seq: 1, publishedAt: at };
  const piece = { id, at, text: `other-${id}`, fingerprint: '0....' };
  return [
    ['queue', `item#${id}`, 'item', whole],
    ['queue', 'items#articles', `published#${place}`, whole],
    ['queue', 'history#articles', place, piece],
    ['queue', 'marks#articles', `text:${piece.text}#${place}`, piece],
    ['queue', 'channel#articles', 'history', {}],
  ];
}

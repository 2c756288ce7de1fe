import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import Libsql from 'libsql';
import { beforeEach, describe, expect, test } from 'vitest';
import { FORMAT, LIMITS, type Store } from '../../src/store/engine/port.ts';
import { openDatabase, sqliteStore } from '../../src/store/engine/sqlite.ts';
import { openDynamoStore, openStore, STORES, TABLES } from '../support/stores.ts';

const key = (sk, pk = 'p', table = 'queue') => ({ table, pk, sk });
const put = (sk, data = sk, expected = undefined) => ({ kind: 'put', key: key(sk), data, expected });
const remove = (sk, expected = undefined) => ({ kind: 'delete', key: key(sk), expected });
const check = (sk, expected) => ({ kind: 'check', key: key(sk), expected });
const numbered = (count) => Array.from({ length: count }, (_, n) => String(n).padStart(3, '0'));

/** A store in which a newer Slotline has written the row `a`, whose data is no longer JSON. */
const withLaterRow = {
  async sqlite() {
    const db = openDatabase(':memory:');
    db.exec(`INSERT INTO store_rows VALUES ('queue', 'p', 'a', 'v', ${FORMAT + 1}, '<a/>')`);
    return sqliteStore(db);
  },
  async dynamodb() {
    const { dynamo, store } = await openDynamoStore();
    const Item = { pk: { S: 'p' }, sk: { S: 'a' }, format: { N: `${FORMAT + 1}` }, data: { M: {} } };
    await dynamo.call('PutItem', { TableName: TABLES.queue, Item });
    return store;
  },
};

describe.each(STORES)('the %s store', (kind) => {
  let store: Store;
  beforeEach(async ({ task }) => {
    store = await openStore(kind, { seed: task.name });
  });

  const commit = (...writes) => store.commit(randomUUID(), writes);
  const fill = (sks) => commit(...sks.map((sk) => put(sk)));
  const query = (range = {}) => store.query({ table: 'queue', pk: 'p', ...range });
  const keysIn = async (range = {}) => (await query(range)).map((row) => row.sk);
  const versionOf = async (sk) => (await store.get(key(sk))).version;

  describe('reading', () => {
    test('a row comes back with its key, its data and the id of its commit, and nothing else', async () => {
      const id = randomUUID();
      await store.commit(id, [put('a', { n: 1 })]);

      const row = { ...key('a'), version: id, data: { n: 1 } };
      expect(await store.get(key('a'))).toStrictEqual(row);
      expect(await query()).toStrictEqual([row]);
      expect(await store.get(key('b'))).toBeUndefined();
    });

    test.each(
      [null, false, 0, '', '007', 1e21, [], { a: [{ b: null }] }, 'a\0b', '\ud83d', { '\0': '\udc00😀' }].map(
        (data) => ({ data }),
      ),
    )('the data $data comes back intact', async ({ data }) => {
      await commit(put('a', data));
      expect((await store.get(key('a'))).data).toStrictEqual(data);
      expect((await query())[0].data).toStrictEqual(data);
    });

    test('tables and partitions do not see each other', async () => {
      const keys = [key('a'), key('a', 'p2'), key('a', 'p\0'), key('a', 'p', 'slots')];
      await commit(...keys.map((key, data) => ({ kind: 'put', key, data })));

      for (const [data, { table, pk }] of keys.entries()) {
        expect(await query({ table, pk })).toMatchObject([{ table, pk, data }]);
      }
    });

    test('keys sort by their UTF-8 bytes, not by number, locale or UTF-16', async () => {
      const sorted = ['"', '10', '9', 'Z', 'a', 'a\0', 'a\0b', 'a#', 'z', 'é', 'あ', 'Ａ', '😀'];
      await fill(sorted.toReversed());

      expect(await keysIn()).toEqual(sorted);
      expect(await keysIn({ descending: true })).toEqual(sorted.toReversed());
      expect(await keysIn({ from: 'Ａ', to: '😀' })).toEqual(['Ａ', '😀']);
      expect(await keysIn({ from: '😀', to: 'Ａ' })).toEqual([]);
    });

    test.each([
      [{ from: 'd' }, 'dfh'],
      [{ to: 'd' }, 'bd'],
      [{ from: 'd', to: 'f' }, 'df'],
      [{ from: 'c', to: 'g' }, 'df'],
      [{ from: 'd', to: 'd' }, 'd'],
      [{ from: 'f', to: 'd' }, ''],
      [{ from: 'f', to: 'd', descending: true }, ''],
      [{ from: 'd', to: 'f', descending: true }, 'fd'],
      [{ from: '' }, 'bdfh'],
      [{ to: '' }, ''],
      [{ from: 'i' }, ''],
      [{ limit: 0 }, ''],
      [{ limit: 2 }, 'bd'],
      [{ limit: 4 }, 'bdfh'],
      [{ limit: Number.MAX_SAFE_INTEGER }, 'bdfh'],
      [{ to: 'f', descending: true, limit: 2 }, 'fd'],
    ])('of b, d, f and h, the range %j holds "%s"', async (range, expected) => {
      await fill([...'bdfh']);
      expect(await keysIn(range)).toEqual([...expected]);
    });

    test('a range of several megabytes comes back whole, or up to its limit', async () => {
      const sks = numbered(30);
      await commit(...sks.map((sk) => put(sk, 'x'.repeat(100_000))));

      expect(await keysIn()).toEqual(sks);
      expect(await keysIn({ limit: 25 })).toEqual(sks.slice(0, 25));
      expect(await keysIn({ from: '002', to: '028', descending: true })).toEqual(sks.slice(2, 29).reverse());
    });

    test('a row from a later format is refused, with advice to upgrade', async () => {
      store = await withLaterRow[kind]();
      const refusal = {
        name: 'Failure',
        kind: 'usage',
        message: expect.stringMatching(/queue\/p\/a.*Upgrade/),
      };

      await expect(store.get(key('a'))).rejects.toMatchObject(refusal);
      await expect(query()).rejects.toMatchObject(refusal);
    });
  });

  describe('committing', () => {
    const writes = {
      put: (expected) => put('a', 'new', expected),
      delete: (expected) => remove('a', expected),
      check: (expected) => check('a', expected),
    };

    describe.each(['put', 'delete', 'check'])('a %s', (write) => {
      const cases = [
        ['absent', 'no row', 'committed'],
        ['absent', 'another version', 'conflict'],
        ['present', 'no row', 'conflict'],
        ['present', 'its version', 'committed'],
        ['present', 'another version', 'conflict'],
      ];
      if (write !== 'check')
        cases.push(['absent', 'nothing', 'committed'], ['present', 'nothing', 'committed']);

      test.each(cases)('on a row that is %s, expecting %s: %s', async (state, expecting, outcome) => {
        const version = randomUUID();
        if (state === 'present') await store.commit(version, [put('a', 'old')]);
        const before = await store.get(key('a'));
        const expected = { 'no row': null, 'its version': version, 'another version': randomUUID() }[
          expecting
        ];
        const id = randomUUID();

        expect(await store.commit(id, [writes[write](expected)])).toBe(outcome);

        const after = { put: { ...key('a'), version: id, data: 'new' }, delete: undefined, check: before };
        expect(await store.get(key('a'))).toEqual(outcome === 'committed' ? after[write] : before);
      });
    });

    test('one failed expectation stops every write, in both tables', async () => {
      await fill(['a', 'b', 'c']);
      const before = await query();
      const slot = { kind: 'put', key: key('s', 'p', 'slots'), data: 1 };

      expect(await commit(put('a', 'new'), remove('b'), slot, check('c', null), put('d'))).toBe('conflict');

      expect(await query()).toEqual(before);
      expect(await store.get(slot.key)).toBeUndefined();
    });

    test('of many who race from one version, exactly one wins', async () => {
      await fill(['a']);
      const version = await versionOf('a');

      const outcomes = await Promise.all(
        numbered(20).map((n) => commit(put('a', n, version), put(`by-${n}`))),
      );

      expect(outcomes.filter((outcome) => outcome === 'committed')).toHaveLength(1);
      expect(await keysIn()).toEqual(['a', `by-${(await store.get(key('a'))).data}`]);
    });

    test('a row deleted and written again with the same data does not look unchanged', async () => {
      await fill(['a']);
      const first = await versionOf('a');

      expect(await commit(remove('a', first))).toBe('committed');
      expect(await commit(put('a', 'a', null))).toBe('committed');
      expect(await commit(check('a', first))).toBe('conflict');
    });

    test('a repeated commit succeeds without writing again, even after others have changed its rows', async () => {
      await fill(['b']);
      const id = randomUUID();
      const repeated = [put('a', 'first', null), remove('b', await versionOf('b'))];
      await store.commit(id, repeated);
      expect(await store.commit(id, repeated)).toBe('committed');

      await commit(put('a', 'second'), put('b', 'back'));

      expect(await store.commit(id, repeated)).toBe('committed');
      expect((await query()).map((row) => row.data)).toEqual(['second', 'back']);
    });

    test('a repeated conflict is still a conflict', async () => {
      const id = randomUUID();
      await fill(['a']);
      expect(await store.commit(id, [put('a', 1, null)])).toBe('conflict');
      expect(await store.commit(id, [put('a', 1, null)])).toBe('conflict');
    });

    test('an id used again for other writes is an error, not a silent success', async () => {
      const id = randomUUID();
      await store.commit(id, [put('a')]);

      await expect(store.commit(id, [put('b')])).rejects.toThrow('already used');
      expect(await keysIn()).toEqual(['a']);
    });

    test('an empty commit is committed', async () => {
      expect(await commit()).toBe('committed');
    });
  });

  describe('limits', () => {
    /** A put whose keys and JSON text come to `size` bytes. */
    const putOfSize = (sk, size) => put(sk, 'x'.repeat(size - `p${sk}""`.length));
    const fullCommit = numbered(10).map((sk) => putOfSize(sk, LIMITS.bytesPerRow));
    const at = (key) => ({ kind: 'put', key, data: 1 });

    test.each([
      ['the most writes', numbered(LIMITS.writesPerCommit).map((sk) => put(sk))],
      ['the most bytes, in the largest rows', fullCommit],
      ['the longest keys', [at(key('é'.repeat(512), 'é'.repeat(1024)))]],
    ])('a commit with %s is made', async (_, writes) => {
      expect(await commit(...writes)).toBe('committed');
      expect(await query({ pk: writes[0].key.pk })).toHaveLength(writes.length);
    });

    test.each([
      ['too many writes', numbered(LIMITS.writesPerCommit).map((sk) => put(sk)), /101 writes/],
      ['too many bytes', fullCommit, /A commit has \d+ bytes/],
      ['a row one byte too large', [putOfSize('a', LIMITS.bytesPerRow + 1)], /queue\/p\/a has 400001 bytes/],
      ['a row too large in bytes, though not in letters', [put('a', 'あ'.repeat(140_000))], /over the limit/],
      ['a long sort key', [put(`${'é'.repeat(512)}x`)], /sort key has 1025 bytes/],
      ['a long partition key', [at(key('a', `${'é'.repeat(1024)}x`))], /partition key has 2049 bytes/],
      ['an empty key', [put('')], /cannot be empty/],
      ['half a character in a key', [put('\ud83d')], /valid Unicode/],
      ['two writes on one key', [put('a'), remove('a')], /queue\/p\/a twice/],
      ['a check and a write on one key', [check('a', null), put('a')], /twice/],
      ['data that is not JSON', [{ kind: 'put', key: key('a'), data: undefined }], /not a JSON value/],
    ])('a commit with %s is refused whole', async (_, writes, message) => {
      await expect(commit(put('innocent'), ...writes)).rejects.toThrow(message);
      expect(await keysIn()).toEqual([]);
    });

    test('reads and commit ids are held to the same rules', async () => {
      await expect(store.get(key(''))).rejects.toThrow('cannot be empty');
      await expect(query({ pk: '' })).rejects.toThrow('cannot be empty');
      await expect(query({ to: 'x'.repeat(1025) })).rejects.toThrow('1025 bytes');
      await expect(query({ limit: -1 })).rejects.toThrow('whole number');
      await expect(store.commit('x'.repeat(37), [put('a')])).rejects.toThrow('must be a UUID');
    });
  });
});

describe('a SQLite file', () => {
  let folder: string;
  let file: string;
  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), 'slotline-store-'));
    file = join(folder, 'slotline.db');
    return () => rmSync(folder, { recursive: true });
  });

  test('is synced on every commit, and readers do not block writers', () => {
    const db = openDatabase(file);
    expect(db.pragma('journal_mode')).toEqual([{ journal_mode: 'wal' }]);
    expect(db.pragma('synchronous')).toEqual([{ synchronous: 2 }]);
  });

  test("shows one connection's commits to another, which recognises a repeat", async () => {
    const [one, other] = [sqliteStore(openDatabase(file)), sqliteStore(openDatabase(file))];
    await one.commit(randomUUID(), [put('a'), put('b')]);
    // A read that left its statement open would pin this connection to an old snapshot.
    await other.get(key('a'));
    await other.query({ table: 'queue', pk: 'p', limit: 1 });
    const id = randomUUID();
    await one.commit(id, [put('c', 1, null)]);

    expect(await other.get(key('c'))).toMatchObject({ version: id });
    expect(await other.commit(id, [put('c', 1, null)])).toBe('committed');
  });

  test('is created by many processes at once, and loses none of their writes', async () => {
    const script = `
      import { once } from 'node:events';
      import { openDatabase, sqliteStore } from '${new URL('../../src/store/engine/sqlite.ts', import.meta.url)}';
      console.log('ready');
      await once(process.stdin.resume(), 'end');
      const store = sqliteStore(openDatabase(process.argv[1]));
      const key = ${JSON.stringify(key('count'))};
      for (let raised = 0; raised < 10; ) {
        const row = await store.get(key);
        const raise = { kind: 'put', key, data: (row?.data ?? 0) + 1, expected: row?.version ?? null };
        if ((await store.commit(crypto.randomUUID(), [raise])) === 'committed') raised++;
      }`;
    const runs = numbered(8).map(() =>
      promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script, file]),
    );
    await Promise.all(runs.map((run) => Promise.race([once(run.child.stdout, 'data'), run])));
    for (const { child } of runs) child.stdin.end();
    await Promise.all(runs);

    expect(await sqliteStore(openDatabase(file)).get(key('count'))).toMatchObject({ data: 80 });
  });

  test('from a later format is refused untouched', () => {
    const later = new Libsql(file);
    later.exec(`CREATE TABLE other (a); PRAGMA user_version = ${FORMAT + 1}`);
    later.close();
    const before = readFileSync(file);

    expect(() => openDatabase(file)).toThrow(/slotline\.db was written by a newer Slotline.*Upgrade/);
    expect(readFileSync(file).equals(before)).toBe(true);
    expect(readdirSync(folder)).toEqual(['slotline.db']);
  });

  test('that is no database, or has no folder, is named in the failure', () => {
    writeFileSync(file, 'Not a database. '.repeat(20));

    expect(() => openDatabase(file)).toThrow(`Could not open ${file}`);
    expect(() => openDatabase(join(folder, 'missing', 'a.db'))).toThrow(/Could not open .*missing/);
  });

  test('that is full says so, keeps none of the commit, and takes the next', async () => {
    const db = openDatabase(file);
    const store = sqliteStore(db);
    db.exec('PRAGMA max_page_count = 20');

    await expect(store.commit(randomUUID(), [put('a'), put('b', 'x'.repeat(300_000))])).rejects.toMatchObject(
      {
        kind: 'outside',
        message: expect.stringContaining('full'),
      },
    );

    expect(await store.commit(randomUUID(), [put('a', 1, null)])).toBe('committed');
  });

  test('cannot be used once closed, and keeps its rows for the next opening', async () => {
    const db = openDatabase(file);
    const store = sqliteStore(db);
    await store.commit(randomUUID(), [put('a')]);
    db.close();

    await expect(store.get(key('a'))).rejects.toThrow('closed');
    await expect(store.commit(randomUUID(), [put('b')])).rejects.toThrow('closed');
    expect(await sqliteStore(openDatabase(file)).get(key('a'))).toMatchObject({ data: 'a' });
  });
});

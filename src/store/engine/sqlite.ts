import { createHash } from 'node:crypto';
import Libsql from 'libsql';
import { Failure } from '../../domain/errors.ts';
import { diskFailure } from './disk-failure.ts';
import { FORMAT, type Key, type Row, STAMP, type Store } from './port.ts';
import { checkKey, checkRange, decodeRow, type EncodedWrite, encodeCommit, isEmptyRange } from './rules.ts';
import { keepCopy } from './sqlite-copy.ts';
import { type Database, formatOf, inWriteTransaction } from './sqlite-open.ts';

export { type Database, openDatabase, withoutFlush } from './sqlite-open.ts';

/** How many of the newest commits are recognised if repeated. DynamoDB remembers those of ten minutes. */
const REMEMBERED_COMMITS = 10_000;

type Columns = [quotedSk: string, version: string, format: number, data: Uint8Array];

const utf8 = new TextDecoder('utf-8', { fatal: true });

function rowOf(table: Key['table'], pk: string, [quotedSk, version, format, data]: Columns): Row {
  try {
    return decodeRow({ table, pk, sk: JSON.parse(quotedSk) }, { version, format, json: utf8.decode(data) });
  } catch (error) {
    if (error instanceof Failure) throw error;
    // SQLite checks the shape of its pages, and not the text in them.
    throw diskFailure('A row of the local database cannot be read', error, 'database_damaged');
  }
}

const isStamp = ({ table, pk, sk }: Key) => sk === STAMP.sk && pk === STAMP.pk && table === STAMP.table;

/** `onCopy` is told where a database of an earlier format was copied to, before its first write. */
export function sqliteStore(db: Database, onCopy?: (file: string) => void): Store {
  let needsCopy = formatOf(db) < FORMAT;
  // Rows are read as arrays, since libsql adds a `_metadata` field to objects.
  const select = (sql: string) => db.prepare(`SELECT ${sql}`).raw();
  // The key is read as JSON, since libsql cuts text short at a NUL. The data is read as bytes, since libsql
  // aborts the process on text that damage has left invalid.
  const columns = 'json_quote(sk), version, format, CAST(data AS BLOB) FROM store_rows';
  const atKey = 'WHERE tbl = ? AND pk = ? AND sk = ?';
  // Every blob sorts after all text, so an empty one stands for "no upper bound".
  const inRange = "WHERE tbl = ? AND pk = ? AND sk BETWEEN ? AND coalesce(?, x'')";

  const selectRow = select(`${columns} ${atKey}`);
  const selectAscending = select(`${columns} ${inRange} ORDER BY sk LIMIT ?`);
  const selectDescending = select(`${columns} ${inRange} ORDER BY sk DESC LIMIT ?`);
  const selectVersion = select(`version FROM store_rows ${atKey}`);
  const selectDigest = select('digest FROM store_commits WHERE id = ?');
  const putRow = db.prepare(`INSERT OR REPLACE INTO store_rows VALUES (?, ?, ?, ?, ${FORMAT}, ?)`);
  const deleteRow = db.prepare(`DELETE FROM store_rows ${atKey}`);
  const rememberCommit = db.prepare('INSERT INTO store_commits (id, digest) VALUES (?, ?)');
  const forgetOldCommits = db.prepare(
    `DELETE FROM store_commits WHERE seq <= (SELECT max(seq) FROM store_commits) - ${REMEMBERED_COMMITS}`,
  );

  function holds({ key, expected }: EncodedWrite): boolean {
    if (expected === undefined) return true;
    const found = selectVersion.get(key.table, key.pk, key.sk) as [string] | undefined;
    return (found?.[0] ?? null) === expected;
  }

  function apply(id: string, writes: EncodedWrite[]): 'committed' | 'conflict' {
    const digest = createHash('sha256').update(JSON.stringify(writes)).digest('base64');
    const earlier = selectDigest.get(id) as [string] | undefined;
    if (earlier?.[0] === digest) return 'committed';
    if (earlier) throw new Error(`The commit id ${id} was already used for other writes.`);
    if (!writes.every(holds)) return 'conflict';
    const copy = needsCopy && keepCopy(db, formatOf(db));
    if (copy) onCopy?.(copy);
    needsCopy = false;

    for (const write of writes) {
      const { table, pk, sk } = write.key;
      if (write.kind === 'put') putRow.run(table, pk, sk, id, write.json);
      if (write.kind === 'delete') deleteRow.run(table, pk, sk);
      if (write.kind === 'put' && isStamp(write.key)) db.exec(`PRAGMA user_version = ${FORMAT}`);
    }
    rememberCommit.run(id, digest);
    forgetOldCommits.run();
    return 'committed';
  }

  function use<T>(work: () => T): T {
    // libsql's prepared statements go on working after close(), while other calls abort the process.
    if (!db.open) throw new Error('The database is closed.');
    try {
      return work();
    } catch (error) {
      const what = 'The local database failed';
      if (!(error instanceof Libsql.SqliteError)) throw error;
      throw (
        diskFailure(what, error) ?? new Failure('outside', `${what}: ${error.message}.`, { cause: error })
      );
    }
  }

  return {
    async get(key) {
      checkKey(key);
      const found = use(() => selectRow.get(key.table, key.pk, key.sk)) as Columns | undefined;
      return found && rowOf(key.table, key.pk, found);
    },

    async query(range) {
      checkRange(range);
      if (isEmptyRange(range)) return [];
      const { table, pk, from = '', to = null, limit = -1 } = range;
      const statement = range.descending ? selectDescending : selectAscending;
      const found = use(() => statement.all(table, pk, from, to, limit)) as Columns[];
      return found.map((columns) => rowOf(table, pk, columns));
    },

    async commit(id, writes) {
      const encoded = encodeCommit(id, writes);
      if (encoded.length === 0) return 'committed';
      return use(() => inWriteTransaction(db, () => apply(id, encoded)));
    },
  };
}

import Libsql from 'libsql';
import { Failure } from '../../domain/errors.ts';
import { diskFailure } from './disk-failure.ts';
import type { Key, Row, Store } from './port.ts';
import { checkKey, checkRange, decodeRow, encodeCommit, isEmptyRange } from './rules.ts';
import { AT_KEY, groupWriter, inGroups } from './sqlite-commit.ts';
import type { Database } from './sqlite-open.ts';

export { type Database, openDatabase, withoutFlush } from './sqlite-open.ts';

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

interface Hooks {
  /** Told where a database of an earlier format was copied to, before its first write. */
  onCopy?(file: string): void;
  /** Called just before each group of commits is written. If it throws, they all fail. */
  beforeWriting?(): void;
}

export function sqliteStore(db: Database, { onCopy, beforeWriting }: Hooks = {}): Store {
  // Rows are read as arrays, since libsql adds a `_metadata` field to objects.
  const select = (sql: string) => db.prepare(`SELECT ${sql}`).raw();
  // The key is read as JSON, since libsql cuts text short at a NUL. The data is read as bytes, since libsql
  // aborts the process on text that damage has left invalid.
  const columns = 'json_quote(sk), version, format, CAST(data AS BLOB) FROM store_rows';
  // Every blob sorts after all text, so an empty one stands for "no upper bound".
  const inRange = "WHERE tbl = ? AND pk = ? AND sk BETWEEN ? AND coalesce(?, x'')";

  const selectRow = select(`${columns} ${AT_KEY}`);
  const selectAscending = select(`${columns} ${inRange} ORDER BY sk LIMIT ?`);
  const selectDescending = select(`${columns} ${inRange} ORDER BY sk DESC LIMIT ?`);

  const writeGroup = groupWriter(db, onCopy);
  const commit = inGroups((commits) => {
    beforeWriting?.();
    return use(() => writeGroup(commits));
  });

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
      const found = use(() => selectRow.get([key.table, key.pk, key.sk])) as Columns | undefined;
      return found && rowOf(key.table, key.pk, found);
    },

    async query(range) {
      checkRange(range);
      if (isEmptyRange(range)) return [];
      const { table, pk, from = '', to = null, limit = -1 } = range;
      const statement = range.descending ? selectDescending : selectAscending;
      const found = use(() => statement.all([table, pk, from, to, limit])) as Columns[];
      return found.map((columns) => rowOf(table, pk, columns));
    },

    async commit(id, writes) {
      const encoded = encodeCommit(id, writes);
      if (encoded.length === 0) return 'committed';
      return commit({ id, writes: encoded });
    },
  };
}

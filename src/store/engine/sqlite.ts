import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import Libsql from 'libsql';
import { Failure, messageOf } from '../../domain/errors.ts';
import { MINUTE } from '../../domain/time.ts';
import { STAMPED } from '../migrations/progress.ts';
import { FORMAT, type Key, STAMP, type Store } from './port.ts';
import {
  checkKey,
  checkRange,
  decodeRow,
  type EncodedWrite,
  encodeCommit,
  isEmptyRange,
  laterFormat,
} from './rules.ts';
import { keepCopy } from './sqlite-copy.ts';

export type Database = Libsql.Database;

const BUSY_TIMEOUT = MINUTE;
const WAL_RETRY_DELAY = 10;

/** Enough for what a keeper's round over a thousand channels reads, which SQLite's own 2 MB is not. */
const CACHE_KILOBYTES = 16_000;

/** How many of the newest commits are recognised if repeated. DynamoDB remembers those of ten minutes. */
const REMEMBERED_COMMITS = 10_000;

// SQLite compares text by its UTF-8 bytes, as DynamoDB does. A new file has nothing to migrate, so it is stamped.
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS store_rows (
    tbl TEXT NOT NULL, pk TEXT NOT NULL, sk TEXT NOT NULL,
    version TEXT NOT NULL, format INTEGER NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (tbl, pk, sk)
  ) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS store_commits (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, digest TEXT NOT NULL
  );
  INSERT INTO store_rows VALUES ('${STAMP.table}', '${STAMP.pk}', '${STAMP.sk}', 'new', ${FORMAT}, '${JSON.stringify(STAMPED)}');
  PRAGMA user_version = ${FORMAT};
`;

/** Opens or creates a file that other processes may be using, or creating, too. Also takes `:memory:`. */
export function openDatabase(file: string): Database {
  let db: Database | undefined;
  try {
    // libsql would take a name that looks like a URL for a server's address.
    db = new Libsql(file === ':memory:' ? file : resolve(file));
    setUp(db, file);
    return db;
  } catch (error) {
    db?.close();
    if (error instanceof Failure) throw error;
    const advice =
      'Check that its folder exists and can be written to, and that the file is a Slotline database.';
    throw new Failure('outside', `Could not open ${file}: ${messageOf(error)}. ${advice}`, { cause: error });
  }
}

/** The format that the whole file is at. It rises when a migration ends, and is 0 in a new file. */
const formatOf = (db: Database): number => (db.prepare('PRAGMA user_version').raw().get() as [number])[0];

function setUp(db: Database, file: string): void {
  db.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT}`);
  const hasTables = (): boolean => {
    const format = formatOf(db);
    if (format > FORMAT) throw laterFormat(file, format);
    return format > 0;
  };
  // Asked first, because even the switch to WAL writes to the file.
  const ready = hasTables();
  switchToWal(db);
  db.exec('PRAGMA synchronous = FULL');
  db.exec(`PRAGMA cache_size = -${CACHE_KILOBYTES}`);
  if (ready) return;
  inWriteTransaction(db, () => {
    if (!hasTables()) db.exec(SCHEMA);
  });
}

/** The switch turns a read lock into a write lock, and there SQLite fails at once, whatever the busy timeout. */
function switchToWal(db: Database): void {
  for (let waited = 0; ; waited += WAL_RETRY_DELAY) {
    try {
      db.exec('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      const busy = error instanceof Libsql.SqliteError && error.code.startsWith('SQLITE_BUSY');
      if (!busy || waited >= BUSY_TIMEOUT) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, WAL_RETRY_DELAY);
    }
  }
}

/** libsql's own wrapper rolls back even when SQLite already has, and that error hides the cause: a full disk. */
function inWriteTransaction<T>(db: Database, work: () => T): T {
  db.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    db.exec('COMMIT');
    return result;
  } finally {
    if (db.inTransaction) db.exec('ROLLBACK');
  }
}

/** For a write that need not outlive a power cut. The log keeps its order, and the next commit flushes it too. */
export function withoutFlush<T>(db: Database, write: () => T): T {
  db.exec('PRAGMA synchronous = NORMAL');
  try {
    return write();
  } finally {
    db.exec('PRAGMA synchronous = FULL');
  }
}

type Columns = [quotedSk: string, version: string, format: number, json: string];

const isStamp = ({ table, pk, sk }: Key) => sk === STAMP.sk && pk === STAMP.pk && table === STAMP.table;

/** `onCopy` is told where a database of an earlier format was copied to, before its first write. */
export function sqliteStore(db: Database, onCopy?: (file: string) => void): Store {
  let needsCopy = formatOf(db) < FORMAT;
  // Rows are read as arrays, since libsql adds a `_metadata` field to objects.
  const select = (sql: string) => db.prepare(`SELECT ${sql}`).raw();
  // The key is read as JSON, since libsql cuts text short at a NUL.
  const columns = 'json_quote(sk), version, format, data FROM store_rows';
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
      if (!(error instanceof Libsql.SqliteError)) throw error;
      throw new Failure('outside', `The local database failed: ${error.message}.`, { cause: error });
    }
  }

  return {
    async get(key) {
      checkKey(key);
      const found = use(() => selectRow.get(key.table, key.pk, key.sk)) as Columns | undefined;
      if (!found) return undefined;
      const [, version, format, json] = found;
      return decodeRow(key, { version, format, json });
    },

    async query(range) {
      checkRange(range);
      if (isEmptyRange(range)) return [];
      const { table, pk, from = '', to = null, limit = -1 } = range;
      const statement = range.descending ? selectDescending : selectAscending;
      const found = use(() => statement.all(table, pk, from, to, limit)) as Columns[];
      return found.map(([quotedSk, version, format, json]) =>
        decodeRow({ table, pk, sk: JSON.parse(quotedSk) }, { version, format, json }),
      );
    },

    async commit(id, writes) {
      const encoded = encodeCommit(id, writes);
      if (encoded.length === 0) return 'committed';
      return use(() => inWriteTransaction(db, () => apply(id, encoded)));
    },
  };
}

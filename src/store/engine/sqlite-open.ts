import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import Libsql from 'libsql';
import { Failure, messageOf } from '../../domain/errors.ts';
import { MINUTE } from '../../domain/time.ts';
import { STAMPED } from '../migrations/progress.ts';
import { causeOf, diskFailure } from './disk-failure.ts';
import { FORMAT, STAMP } from './port.ts';
import { laterFormat } from './rules.ts';

export type Database = Libsql.Database;

const BUSY_TIMEOUT = MINUTE;
const WAL_RETRY_DELAY = 10;

/** Enough for what a keeper's round over a thousand channels reads, which SQLite's own 2 MB is not. */
const CACHE_KILOBYTES = 16_000;

// SQLite compares text by its UTF-8 bytes, as DynamoDB does. A new file has nothing to migrate, so it is stamped.
// The rows are not WITHOUT ROWID, where each of over 1 kB, as most queued posts are, would take a page of its own.
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS store_rows (
    tbl TEXT NOT NULL, pk TEXT NOT NULL, sk TEXT NOT NULL,
    version TEXT NOT NULL, format INTEGER NOT NULL, data TEXT NOT NULL,
    PRIMARY KEY (tbl, pk, sk)
  );
  CREATE TABLE IF NOT EXISTS store_commits (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, digest TEXT NOT NULL
  );
  INSERT INTO store_rows VALUES ('${STAMP.table}', '${STAMP.pk}', '${STAMP.sk}', 'new', ${FORMAT}, '${JSON.stringify(STAMPED)}');
  PRAGMA user_version = ${FORMAT};
`;

/**
 * Opens or creates a file that other processes may be using, or creating, too. Also takes `:memory:`. With
 * `readOnly` it also opens one that cannot be written, on a full or read-only disk.
 */
export function openDatabase(file: string, { readOnly = false } = {}): Database {
  let db: Database | undefined;
  try {
    // libsql would take a name that looks like a URL for a server's address.
    db = new Libsql(file === ':memory:' ? file : resolve(file));
    setUp(db, file);
    return db;
  } catch (error) {
    db?.close();
    if (error instanceof Failure) throw error;
    const cause = causeOf(error);
    if (readOnly && (cause === 'disk_full' || cause === 'read_only')) return openUnwritable(file);
    throw notOpened(file, error);
  }
}

/**
 * Even a reader writes to the -shm file, where processes share the index of the log. If that file cannot be made, no
 * process is using it, so this one can do without locks and keep the index in its own memory.
 */
function openUnwritable(file: string): Database {
  try {
    const how = existsSync(`${file}-wal`) ? 'mode=ro&vfs=unix-none' : 'immutable=1';
    const db = new Libsql(`${pathToFileURL(file).href}?${how}`);
    db.exec('PRAGMA locking_mode = EXCLUSIVE');
    hasTables(db, file);
    return db;
  } catch (error) {
    throw error instanceof Failure ? error : notOpened(file, error);
  }
}

function notOpened(file: string, error: unknown): Failure {
  const what = `Could not open ${file}`;
  const message = `${what}: ${messageOf(error)}. Check that its folder exists, and that this user may read and write there.`;
  return diskFailure(what, error) ?? new Failure('outside', message, { cause: error });
}

/** The format that the whole file is at. It rises when a migration ends, and is 0 in a new file. */
export const formatOf = (db: Database): number =>
  (db.prepare('PRAGMA user_version').raw().get() as [number])[0];

function hasTables(db: Database, file: string): boolean {
  const format = formatOf(db);
  if (format > FORMAT) throw laterFormat(file, format);
  return format > 0;
}

function setUp(db: Database, file: string): void {
  db.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT}`);
  // Asked first, because even the switch to WAL writes to the file.
  const ready = hasTables(db, file);
  switchToWal(db);
  db.exec('PRAGMA synchronous = FULL');
  db.exec(`PRAGMA cache_size = -${CACHE_KILOBYTES}`);
  if (ready) return;
  inWriteTransaction(db, () => {
    if (!hasTables(db, file)) db.exec(SCHEMA);
  });
}

const isBusy = (error: unknown): boolean =>
  error instanceof Libsql.SqliteError && error.code.startsWith('SQLITE_BUSY');

/** Each connection holds a shared lock for as long as it is open, so only a lone one can take the exclusive lock. */
export function isOpenElsewhere(db: Database): boolean {
  try {
    db.exec('PRAGMA busy_timeout = 0; PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE; COMMIT');
    return false;
  } catch (error) {
    return isBusy(error);
  } finally {
    db.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT}; PRAGMA locking_mode = NORMAL`);
    // The lock is let go at the next read.
    formatOf(db);
  }
}

/** The switch turns a read lock into a write lock, and there SQLite fails at once, whatever the busy timeout. */
function switchToWal(db: Database): void {
  for (let waited = 0; ; waited += WAL_RETRY_DELAY) {
    try {
      db.exec('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      if (!isBusy(error) || waited >= BUSY_TIMEOUT) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, WAL_RETRY_DELAY);
    }
  }
}

/** libsql's own wrapper rolls back even when SQLite already has, and that error hides the cause: a full disk. */
export function inWriteTransaction<T>(db: Database, work: () => T): T {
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

import { chmodSync, closeSync, fsyncSync, openSync, renameSync, rmSync } from 'node:fs';
import Libsql from 'libsql';
import { Failure, messageOf } from '../../domain/errors.ts';
import { FORMAT } from './port.ts';

const first = (db: Libsql.Database, sql: string) =>
  (db.prepare(sql).raw().get() as [string] | undefined)?.[0];

/** Whether any row is at today's format. */
export const hasNewRows = (db: Libsql.Database): boolean =>
  first(db, `SELECT version FROM store_rows WHERE format = ${FORMAT} LIMIT 1`) !== undefined;

/**
 * Copies a database that is about to take its first row of today's format to `slotline.db.format-1` or the
 * like, which the release that wrote it can still open. The caller holds the write lock and has written nothing,
 * so one process makes the copy, and nothing slips in ahead of it. It gives the copy's name, if it made one.
 */
export function keepCopy(db: Libsql.Database, format: number): string | undefined {
  const file = first(db, "SELECT file FROM pragma_database_list WHERE name = 'main'");
  if (!file || hasNewRows(db)) return undefined;

  const copy = `${file}.format-${format}`;
  const scratch = `${copy}.tmp`;
  // SQLite makes no copy from inside a transaction, so this takes a connection of its own.
  const reader = new Libsql(file);
  try {
    rmSync(scratch, { force: true });
    reader.exec(`VACUUM INTO '${scratch.replaceAll("'", "''")}'`);
    chmodSync(scratch, 0o600);
    const descriptor = openSync(scratch, 'r+');
    fsyncSync(descriptor);
    closeSync(descriptor);
    renameSync(scratch, copy);
    return copy;
  } catch (error) {
    rmSync(scratch, { force: true });
    const message = `Could not keep a copy of the database as ${copy}, so it has not been upgraded: ${messageOf(error)}. Check that the disk has room for it.`;
    throw new Failure('outside', message, { cause: error });
  } finally {
    reader.close();
  }
}

import { statSync } from 'node:fs';
import { Failure } from '../../domain/errors.ts';
import type { Clock, Secrets } from '../../domain/ports.ts';
import { diskFailure } from '../../store/engine/disk-failure.ts';
import type { Store } from '../../store/engine/port.ts';
import { openDatabase, sqliteStore } from '../../store/engine/sqlite.ts';
import { databaseFile, dataFolder } from './data-folder.ts';
import { guardEarlierEngine } from './earlier-engine.ts';
import { type Executions, sqliteExecutions } from './executions.ts';
import { hasBeenUsed } from './last-good-settings.ts';
import { localSecrets } from './secrets.ts';

/** One opening of a folder's database. */
export interface Data {
  store: Store;
  executions: Executions;
  secrets: Secrets;
  /** Whether these are still the folder's files. One that is deleted or replaced goes on working for whoever has it open. */
  isCurrent(): boolean;
  /** Opens the database that has taken this one's place. It fails if none has. */
  reopen(): Data;
}

interface DataOptions {
  env: NodeJS.ProcessEnv;
  clock: Clock;
  readOnly?: boolean;
  onCopy(file: string): void;
}

/** What tells each of the database's three files from any other of the same name. */
function identify(file: string): (string | undefined)[] {
  return ['', '-wal', '-shm'].map((suffix) => {
    const stats = statSync(file + suffix, { throwIfNoEntry: false, bigint: true });
    return stats && `${stats.dev}:${stats.ino}`;
  });
}

export function openData(dir: string, options: DataOptions): Data {
  const { env, clock, readOnly, onCopy } = options;
  const file = databaseFile(dir);
  const size = statSync(file, { throwIfNoEntry: false })?.size;
  // SQLite would take an empty file for a new database, and the stock would seem never to have been.
  if (size === 0 && hasBeenUsed(dataFolder(dir))) {
    throw diskFailure(`Could not open ${file}`, 'it is empty', 'database_damaged');
  }
  const db = openDatabase(readOnly && size === undefined ? ':memory:' : file, { readOnly });
  const refuseEarlierEngine = guardEarlierEngine(db, file, clock);
  // Asked at once too, so that a new engine never takes up the earlier one's executions.
  if (!readOnly) refuseEarlierEngine();
  // Every send is recorded first, so this also keeps anything from being sent.
  const beforeWriting = () => {
    if (!isCurrent()) throw gone(file);
    refuseEarlierEngine();
  };
  const store = sqliteStore(db, { onCopy, beforeWriting });
  const executions = sqliteExecutions(db);
  const secrets = localSecrets(db, env);
  const opened = identify(file);
  const isCurrent = () => identify(file).every((id, index) => id === opened[index]);

  return {
    executions,
    secrets,
    isCurrent,
    store,
    reopen() {
      const now = identify(file);
      if (!now[0]) throw gone(file);
      // Locks belong to a process, so a second opening of any of the same files would break the first one's.
      if (opened[2] && now.some((id) => id && opened.includes(id))) throw torn(file);
      return openData(dir, options);
    },
  };
}

function gone(file: string): Failure {
  const message = `${file} has been deleted, moved or replaced. Nothing is sent or stored until a database is in its place.`;
  return new Failure('outside', [{ code: 'database_gone', message }]);
}

function torn(file: string): Failure {
  const message = `${file}, its -wal and its -shm file are one database, and only some of them were deleted or replaced. Check that all are as you want them, then start this command again.`;
  return new Failure('outside', [{ code: 'database_torn', message }]);
}

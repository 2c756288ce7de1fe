import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { destinations } from '../../destinations/index.ts';
import type { Clock, Secrets } from '../../domain/ports.ts';
import { SECOND } from '../../domain/time.ts';
import { attachments } from '../../media/attachments.ts';
import { sender } from '../../notifiers/send.ts';
import { systemClock } from '../../runtime/clock.ts';
import type { Observer, Runtime } from '../../runtime/runtime.ts';
import { readSettings, SETTINGS_FILE } from '../../settings/file.ts';
import type { Settings } from '../../settings/schema.ts';
import { FORMAT } from '../../store/engine/port.ts';
import { openDatabase, sqliteStore } from '../../store/engine/sqlite.ts';
import { folderBlobs } from './blobs.ts';
import { databaseFile, dataFolder, makeDataFolder } from './data-folder.ts';
import { type Executions, sqliteExecutions } from './executions.ts';
import { recallSettings, rememberSettings } from './last-good-settings.ts';
import { localSecrets } from './secrets.ts';
import { inTurns } from './turns.ts';

/** Under a second, so that a slot's wait for its instant never overlaps another step of its channel. */
export const WAKE_EARLY = SECOND / 2;
export const STALL_AFTER = 2 * SECOND;

export interface Workspace {
  /** The same object until the settings file changes. Settings that do not load leave the last good ones in force. */
  runtime(): Runtime;
  executions: Executions;
  secrets: Secrets;
}

export interface WorkspaceOptions {
  observer: Observer;
  clock?: Clock;
  env?: NodeJS.ProcessEnv;
  wakeEarly?: number;
  /** For a command that only looks, which leaves a folder with no data as it found it. */
  readOnly?: boolean;
  /** For a command that stops a post, which must work even while the settings file has a mistake. */
  urgent?: boolean;
  warn?(message: string): void;
}

/** Wires up the folder that holds a settings file. Any number of processes may have it open. */
export function openWorkspace(dir: string, options: WorkspaceOptions): Workspace {
  const {
    observer,
    clock = inTurns(systemClock),
    env = process.env,
    wakeEarly = WAKE_EARLY,
    readOnly,
    urgent,
  } = options;
  const data = dataFolder(dir);
  const modified = () => statSync(join(dir, SETTINGS_FILE), { throwIfNoEntry: false })?.ctimeMs;

  function load(fallback: Settings | undefined): Settings {
    try {
      const { settings, source } = readSettings(dir);
      if (readOnly) return settings;
      makeDataFolder(dir);
      rememberSettings(data, source);
      return settings;
    } catch (error) {
      if (!fallback) throw error;
      observer.error(`${SETTINGS_FILE} does not load, so the last good settings stay in force.`, error);
      return fallback;
    }
  }

  let loaded = modified();
  const settings = load(urgent ? recallSettings(data) : undefined);
  const db = openDatabase(existsSync(data) ? databaseFile(dir) : ':memory:');
  const executions = sqliteExecutions(db);
  const secrets = localSecrets(db, env);
  const blobs = folderBlobs(join(data, 'images'));
  const allowHosts = () => runtime.settings.network.allowHosts;
  let runtime: Runtime = {
    settings,
    store: sqliteStore(db, (copy) =>
      options.warn?.(
        `The data is being upgraded to format ${FORMAT}, and a copy of it as it was is at ${copy}. ` +
          'Restart any engine, console or MCP server of the earlier release: it cannot read what is written now.',
      ),
    ),
    blobs,
    clock,
    timers: executions,
    observer,
    destination: destinations({ secrets, clock, dir, attachments: attachments(blobs, allowHosts) }),
    send: sender({ secrets, clock }),
    async attend(slotId) {
      const { Engine } = await import('./engine.ts');
      await new Engine(() => runtime, executions).attend(slotId);
    },
    wakeEarly,
    stallAfter: STALL_AFTER,
  };

  return {
    executions,
    secrets,
    runtime() {
      if (modified() === loaded) return runtime;
      loaded = modified();
      runtime = { ...runtime, settings: load(runtime.settings) };
      return runtime;
    },
  };
}

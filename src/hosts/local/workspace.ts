import { statSync } from 'node:fs';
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
import { folderBlobs } from './blobs.ts';
import { type Data, openData } from './data.ts';
import { dataFolder, makeDataFolder } from './data-folder.ts';
import type { Executions } from './executions.ts';
import { recallSettings, rememberSettings } from './last-good-settings.ts';
import { inTurns } from './turns.ts';

/** Under a second, so that a slot's wait for its instant never overlaps another slot's. wake-early.ts multiplies it. */
export const WAKE_EARLY = SECOND / 2;
export const STALL_AFTER = 2 * SECOND;

export interface Workspace extends Pick<WorkspaceOptions, 'warn'> {
  dir: string;
  /**
   * The same object until the settings file changes or the database is replaced. Settings that do not load leave the
   * last good ones in force. It fails while the database is gone.
   */
  runtime(): Runtime;
  /** That of the last runtime given out, as are the two below. */
  readonly data: Data;
  readonly executions: Executions;
  readonly secrets: Secrets;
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
  const { clock: realClock, turns } = inTurns(systemClock);
  const {
    observer,
    clock = realClock,
    env = process.env,
    wakeEarly = WAKE_EARLY,
    readOnly,
    urgent,
    warn,
  } = options;
  const folder = dataFolder(dir);
  const modified = () => statSync(join(dir, SETTINGS_FILE), { throwIfNoEntry: false })?.ctimeMs;

  function load(fallback: Settings | undefined): { settings: Settings; source?: unknown } {
    try {
      return readSettings(dir);
    } catch (error) {
      if (!fallback) throw error;
      observer.error(`${SETTINGS_FILE} does not load, so the last good settings stay in force.`, error);
      return { settings: fallback };
    }
  }

  const onCopy = (copy: string) =>
    warn?.(
      `The data is being upgraded to format ${FORMAT}, and a copy of it as it was is at ${copy}. ` +
        'Restart any console or MCP server of the earlier release: it cannot read what is written now.',
    );

  function remember({ settings, source }: ReturnType<typeof load>): Settings {
    try {
      if (source && !readOnly) rememberSettings(folder, source);
    } catch (error) {
      observer.error('The settings are in force, but no copy of them could be kept.', error);
    }
    return settings;
  }

  function wire({ store, executions, secrets }: Data, settings: Settings): Runtime {
    const blobs = folderBlobs(join(folder, 'images'));
    const allowHosts = () => runtime.settings.network.allowHosts;
    return {
      settings,
      store,
      blobs,
      clock,
      turns,
      timers: executions,
      observer,
      destination: destinations({ secrets, clock, dir, blobs, attachments: attachments(blobs, allowHosts) }),
      send: sender({ secrets, clock }),
      async attend(slotId) {
        const { Engine } = await import('./engine.ts');
        await new Engine(() => ({ ...runtime, store, timers: executions }), executions).attend(slotId);
      },
      wakeEarly,
      stallAfter: STALL_AFTER,
    };
  }

  let loaded = modified();
  const first = load(urgent ? recallSettings(folder) : undefined);
  if (!readOnly) makeDataFolder(dir);
  let data = openData(dir, { env, clock, readOnly, onCopy });
  let runtime = wire(data, remember(first));

  return {
    dir,
    warn,
    get data() {
      return data;
    },
    get executions() {
      return data.executions;
    },
    get secrets() {
      return data.secrets;
    },
    runtime() {
      const isCurrent = data.isCurrent();
      if (isCurrent && modified() === loaded) return runtime;
      if (!isCurrent) data = data.reopen();
      loaded = modified();
      const settings = remember(load(runtime.settings));
      runtime = isCurrent ? { ...runtime, settings } : wire(data, settings);
      return runtime;
    },
  };
}

import { statSync } from 'node:fs';
import type { Clock } from '../../domain/ports.ts';
import { SECOND } from '../../domain/time.ts';
import { databaseFile, dataFolder } from './data-folder.ts';
import { Engine } from './engine.ts';
import type { Workspace } from './workspace.ts';

/**
 * Runs an engine on the folder's database until `stop`. If the database is deleted, moved or replaced, the engine
 * ends, and a new one starts on whichever database is there next.
 */
export async function fillSlots(workspace: Workspace, stop: AbortSignal): Promise<void> {
  for (;;) {
    let runtime = workspace.runtime();
    const { data, dir } = workspace;
    const lost = new AbortController();
    const currentRuntime = () => {
      if (data.isCurrent()) runtime = workspace.runtime();
      else lost.abort();
      return runtime;
    };
    await new Engine(currentRuntime, data.executions).run(AbortSignal.any([stop, lost.signal]));
    if (stop.aborted) return;

    const advice = 'Nothing is sent until a database is in its place.';
    runtime.observer.error(`${databaseFile(dir)} has been deleted, moved or replaced.`, advice);
    await untilAtRest(dir, runtime.clock, stop);
    if (stop.aborted) return;
    workspace.runtime();
    workspace.warn?.(`The slots are now filled from the database that is at ${databaseFile(dir)}.`);
  }
}

/** Waits until there is a database and its folder has stood still for a second, since a copy may be under way. */
async function untilAtRest(dir: string, clock: Clock, stop: AbortSignal): Promise<void> {
  const stat = (path: string) => statSync(path, { throwIfNoEntry: false });
  const look = () => {
    const [folder, file] = [stat(dataFolder(dir)), stat(databaseFile(dir))];
    return file && [folder?.mtimeMs, file.ino, file.size].join();
  };
  while (!stop.aborted) {
    const before = look();
    await clock.sleepUntil(clock.now() + SECOND);
    if (before && look() === before) return;
  }
}

import { setImmediate } from 'node:timers/promises';
import type { Blobs } from '../../domain/ports.ts';
import { SECOND } from '../../domain/time.ts';
import { isSideJob } from '../../keeper/job.ts';
import { JOBS } from '../../keeper/jobs/index.ts';
import { readFeedsJob } from '../../keeper/jobs/read-feeds.ts';
import { uploadVideosJob } from '../../keeper/jobs/upload-videos.ts';
import { AT_ONCE, runSideJobs, type Task, tasksOf } from '../../keeper/round.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Pace } from './pace.ts';

/** Nothing else runs while a feed is parsed, and the largest takes some seconds. */
const TIME_TO_PARSE = 10 * SECOND;

/** The keeper's side jobs on one machine. They run beside the channels, and no step ever waits for one. */
export class SideJobs {
  // Feeds come first, so that a single pass counts their items in its look ahead, and sends their warnings.
  readonly #pace = new Pace([readFeedsJob, uploadVideosJob, ...JOBS.filter(isSideJob)]);
  readonly #lines = {
    beside_steps: new Line(AT_ONCE),
    when_quiet: new Line(1),
    feeds: new Line(AT_ONCE),
    videos: new Line(AT_ONCE),
  };
  #runtime?: Runtime;

  /** Runs the jobs that are due, to their end. */
  runDue(runtime: Runtime): Promise<void> {
    return runSideJobs(runtime, this.#pace.takeDue(runtime, runtime.clock.now()));
  }

  /** Puts the jobs that are due in line, and sets the lines moving. It waits for nothing. */
  startDue(runtime: Runtime, stop: AbortSignal, isQuietFor: (span: number) => boolean): void {
    if (runtime !== this.#runtime) for (const line of Object.values(this.#lines)) line.clear();
    this.#runtime = runtime;
    for (const job of this.#pace.takeDue(runtime, runtime.clock.now())) {
      const line = job === uploadVideosJob ? 'videos' : job.scope === 'feed' ? 'feeds' : job.urgency;
      this.#lines[line].add(tasksOf(line === 'videos' ? stoppable(runtime, stop) : runtime, job));
    }
    this.#lines.beside_steps.move(() => !stop.aborted);
    this.#lines.when_quiet.move(() => !stop.aborted && isQuietFor(SECOND));
    this.#lines.videos.move(() => !stop.aborted && isQuietFor(SECOND));
    this.#lines.feeds.move(() => !stop.aborted && isQuietFor(TIME_TO_PARSE));
  }

  async settled(): Promise<void> {
    await Promise.all(Object.values(this.#lines).map((line) => line.settled()));
  }
}

/** An upload can take many minutes, so it ends when the engine is told to stop. The next start makes it again. */
function stoppable(runtime: Runtime, stop: AbortSignal): Runtime {
  async function* untilStopped(chunks: AsyncIterable<Uint8Array>) {
    for await (const chunk of chunks) {
      stop.throwIfAborted();
      yield chunk;
    }
  }
  const read: Blobs['read'] = async (hash) => {
    const file = await runtime.blobs.read(hash);
    return file && { ...file, chunks: untilStopped(file.chunks) };
  };
  return { ...runtime, blobs: { ...runtime.blobs, read } };
}

/** Tasks that wait their turn. One that is still waiting or running is not added again, so a hang holds up no other. */
class Line {
  readonly #width: number;
  readonly #waiting = new Map<string, Task>();
  readonly #running = new Set<string>();
  readonly #workers = new Set<Promise<unknown>>();

  constructor(width: number) {
    this.#width = width;
  }

  add(tasks: Task[]): void {
    for (const task of tasks) if (!this.#running.has(task.name)) this.#waiting.set(task.name, task);
  }

  clear(): void {
    this.#waiting.clear();
  }

  /** Works through the line for as long as `mayRun`. What is left keeps its place. */
  move(mayRun: () => boolean): void {
    for (let n = Math.min(this.#waiting.size, this.#width - this.#workers.size); n > 0; n--) {
      const worker: Promise<unknown> = this.#work(mayRun).finally(() => this.#workers.delete(worker));
      this.#workers.add(worker);
    }
  }

  settled(): Promise<unknown> {
    return Promise.all(this.#workers);
  }

  async #work(mayRun: () => boolean): Promise<void> {
    // SQLite answers at once, so without yielding no timer could fire until the last task was done.
    const mayGoOn = () => setImmediate().then(mayRun);
    while (await mayGoOn()) {
      const [task] = this.#waiting.values();
      if (!task) return;
      this.#waiting.delete(task.name);
      this.#running.add(task.name);
      await task.run(mayGoOn);
      this.#running.delete(task.name);
    }
  }
}

import pMap from 'p-map';
import { feedName } from '../domain/feeds/address.ts';
import { notifierName } from '../domain/notices/notifier.ts';
import type { Channel } from '../domain/schedule/channel.ts';
import { type Instant, SECOND } from '../domain/time.ts';
import { allChannels } from '../operations/scope.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { type Heartbeat, readHeartbeat, saveHeartbeat } from '../store/rows/heartbeat.ts';
import { isSideJob, isSlotJob, type Job, type MayGoOn, type SideJob, type SlotJob } from './job.ts';
import { JOBS } from './jobs/index.ts';
import { listOpenSlots } from './open-slots.ts';

// How jobs are run. `keep` makes a round from start to end. The local engine must fit a round in between the
// slots' steps, so it calls the same parts itself: `runSlotJobs`, and the tasks of `tasksOf`.

export const AT_ONCE = 20;
/** A long job is told to stop after this, so that a round or a `run --once` comes to an end. */
const LONGEST_TASK = 30 * SECOND;

interface RoundOptions {
  /** Set for the round of each minute, which runs only what is due. Any other was asked for, and runs every job. */
  scheduled?: boolean;
  /** Set if the settings may have changed since the last round. */
  newSettings?: boolean;
  /** Called as soon as the heartbeat is stored, since a side job may outlast the function. */
  onHeartbeat?(heartbeat: Heartbeat): void;
}

/** Makes one round, at AWS's pace. It remembers nothing: the last round's heartbeat says what is due. */
export async function keep(runtime: Runtime, { scheduled, newSettings, onHeartbeat }: RoundOptions = {}) {
  const at = runtime.clock.now();
  const last = scheduled ? await readHeartbeat(runtime.store) : undefined;
  const due = new Set(JOBS.filter(({ every }) => !last || crosses(every.aws, last.at, at)));
  const slotJobs = JOBS.filter(isSlotJob);
  if (newSettings || last?.failed.length) for (const job of slotJobs) due.add(job);

  const failed: string[] = [];
  const keepChannel = async (channel: Channel) => {
    if (!(await runSlotJobs(runtime, channel, slotJobs, due))) failed.push(channel.name);
  };
  await pMap(await allChannels(runtime), keepChannel, { concurrency: AT_ONCE });
  // Before the side jobs, so that a slow one is not begun again by the next round.
  await saveHeartbeat(runtime.store, { at, failed });
  onHeartbeat?.({ at, failed });
  await runSideJobs(runtime, [...due].filter(isSideJob));
  return { failed };
}

const crosses = (period: number, from: Instant, to: Instant) =>
  Math.floor(from / period) !== Math.floor(to / period);

/**
 * Runs those of `jobs` that are due, or that an open slot calls for, and gives whether all went well. Jobs lean on
 * different services, so one that fails does not stop the rest. Only the first failure is reported.
 */
export async function runSlotJobs(runtime: Runtime, channel: Channel, jobs: SlotJob[], due: Set<Job>) {
  const errors: unknown[] = [];
  const survive = <T>(work: Promise<T>) => work.catch((error: unknown) => void errors.push(error));
  const mayMatter = jobs.some((job) => job.whileSlotOpen && !due.has(job));
  const open = mayMatter ? await survive(listOpenSlots(runtime, channel)) : [];
  for (const job of jobs) {
    if (due.has(job) || (job.whileSlotOpen && open?.length)) await survive(job.run(runtime, channel));
  }
  if (errors.length > 0) runtime.observer.error(`The keeper failed on channel ${channel.name}.`, errors[0]);
  return errors.length === 0;
}

/** Runs each job to its end before the next begins. */
export async function runSideJobs(runtime: Runtime, jobs: SideJob[]): Promise<void> {
  for (const job of jobs) await pMap(tasksOf(runtime, job), (task) => task.run(), { concurrency: AT_ONCE });
}

/** A side job for one channel, notifier or feed, or for the whole. */
export interface Task {
  /** No other task has the same. */
  name: string;
  /** It reports its own failure. `mayGoOn` gives the host a say in when a long task stops. */
  run(mayGoOn?: MayGoOn): Promise<void>;
}

export function tasksOf(runtime: Runtime, job: SideJob): Task[] {
  const { settings, clock, observer } = runtime;
  const task = (name: string, work: (mayGoOn: MayGoOn) => Promise<unknown>): Task => ({
    name,
    async run(mayGoOn = async () => true) {
      const end = clock.now() + LONGEST_TASK;
      try {
        await work(async () => clock.now() < end && (await mayGoOn()));
      } catch (error) {
        observer.error(`The keeper could not ${name}.`, error);
      }
    },
  });
  switch (job.scope) {
    case 'channel':
      return [...settings.channels.values()].map((channel) =>
        task(`${job.does} for channel ${channel.name}`, (mayGoOn) => job.run(runtime, channel, mayGoOn)),
      );
    case 'notifier':
      return settings.notify.map((target) =>
        task(`${job.does} for ${notifierName(target)}`, (mayGoOn) => job.run(runtime, target, mayGoOn)),
      );
    case 'feed':
      // Two feeds may differ only in the query, which a name leaves out.
      return settings.feeds.map((feed, index) =>
        task(`${job.does} ${feedName(feed.url)} (number ${index + 1})`, (mayGoOn) =>
          job.run(runtime, feed, mayGoOn),
        ),
      );
    case 'whole':
      return [task(job.does, (mayGoOn) => job.run(runtime, mayGoOn))];
  }
}

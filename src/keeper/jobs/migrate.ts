import { HOUR, MINUTE, SECOND } from '../../domain/time.ts';
import { allChannels } from '../../operations/scope.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { channelNamed } from '../../settings/schema.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { backfill } from '../../store/migrations/backfill.ts';
import { isStamped, readProgress } from '../../store/migrations/progress.ts';
import { rederiveHistory } from '../../store/migrations/rederive.ts';
import { tidyTally } from '../../store/rows/queue/recount.ts';
import { listUnfinished } from '../../store/rows/slots.ts';
import type { Job, MayGoOn } from '../job.ts';

/** A channel whose slots never leave a gap must still be migrated some time. */
const GIVES_WAY_FOR = 15 * MINUTE;

/** Brings what an earlier release stored to today's format. Once that is done, it is one read. */
export const migrateJob: Job = {
  does: 'upgrade the stored rows',
  scope: 'whole',
  every: { local: 2 * SECOND, aws: 5 * MINUTE },
  urgency: 'when_quiet',
  run: migrate,
};

/** Mends a history to which an earlier release added a piece after the migration had passed. Otherwise it is one read. */
export const rederiveHistoryJob: Job = {
  does: 'derive the history again',
  scope: 'channel',
  every: { local: HOUR, aws: HOUR },
  urgency: 'when_quiet',
  run: (runtime, channel, mayGoOn) =>
    rederiveHistory(
      runtime.store,
      channel,
      runtime.settings.topics,
      async () => (await mayGoOn()) && !(await hasStepDue(runtime, channel.name)),
    ),
};

/** Gives whether the store is stamped as migrated. */
export async function migrate(runtime: Runtime, mayGoOn: MayGoOn): Promise<boolean> {
  const { store, clock, settings } = runtime;
  if (await isStamped(store)) return true;
  const { progress } = await readProgress(store);
  const givesWay = !progress || clock.now() - progress.at < GIVES_WAY_FOR;
  const channels = await allChannels(runtime);
  const isDone = await backfill({
    store,
    clock,
    channels,
    notifiers: settings.notify.map(({ name }) => name),
    topics: settings.topics,
    mayGoOn: async (channel) =>
      (await mayGoOn()) && !(channel && givesWay && (await hasStepDue(runtime, channel))),
  });
  // A tally says that every queued item has its hints, so it comes last. Any left out are counted within the hour.
  for (const { name } of isDone ? channels : []) if (await mayGoOn()) await tidyTally(store, name);
  return isDone;
}

/** Whether some process may be taking a step of the channel, or about to: a rewritten row would make it start over. */
async function hasStepDue(
  { store, clock, settings, stallAfter }: Runtime,
  channel: string,
): Promise<boolean> {
  const now = clock.now();
  const { lead } = channelNamed(settings, channel);
  const slots = await listUnfinished(new Transaction(store), channel, now + lead + stallAfter);
  return slots.some(({ dueAt }) => Math.abs(dueAt - now) <= stallAfter);
}

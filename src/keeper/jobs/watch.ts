import { checksumOf } from '../../domain/checksum.ts';
import { heldKey } from '../../domain/notices/slot-warnings.ts';
import { type Channel, isPaused } from '../../domain/schedule/channel.ts';
import { isFinal } from '../../domain/slot-run/slot.ts';
import { DAY, HOUR, MINUTE } from '../../domain/time.ts';
import { daysOfStock, lookAhead } from '../../operations/reports/look-ahead.ts';
import { channelsAwaited } from '../../operations/reports/outlook.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { transact } from '../../runtime/work.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { peekWatch, readWatch, saveWatch, type Watch } from '../../store/rows/warnings.ts';
import { concernsOf, wordsFor } from '../concerns.ts';
import { digestOfWeek, nextDigestAt } from '../digest.ts';
import type { Job } from '../job.ts';

/** For what the stamp cannot see: the week ahead moving on. */
const LOOK_AT_LEAST_EVERY = DAY;

/** Warns of what lies ahead of a channel, sends its digest, and measures its stock. */
export const watchJob: Job = {
  does: 'look ahead',
  scope: 'channel',
  every: { local: 10 * MINUTE, aws: HOUR },
  urgency: 'when_quiet',
  async run(runtime, channel) {
    const seen = await watch(runtime, channel);
    runtime.observer.stock?.(channel.name, daysOfStock(seen, runtime.clock.now()));
  },
};

/**
 * Plans only if the queue, the pause or the settings have changed, or a warning is due. Otherwise it is one read, and
 * one for each channel that it waits on. New settings can cost any item its slot, so they get a look at the whole
 * queue. With no notifier and no alarm, that is the only look, and it tells the log of those items alone.
 */
async function watch(runtime: Runtime, channel: Channel): Promise<Watch> {
  const { store, settings } = runtime;
  const now = runtime.clock.now();
  // Taken before the plan, so that a change made meanwhile calls for another.
  const { last, versions } = await peekWatch(store, channel.name);
  const settingsStamp = checksumOf([channel, settings.topics]);
  const areSettingsNew = last?.settingsStamp !== settingsStamp;
  const isWatched = settings.notify.length > 0 || runtime.observer.stock !== undefined;
  if (last && !areSettingsNew && !isWatched) return last;

  const others = (last?.waitsOn ?? []).map(async (name) => [
    (await peekWatch(store, name)).versions,
    settings.channels.get(name),
  ]);
  const stamp = checksumOf([versions, settingsStamp, isWatched, ...(await Promise.all(others))]);
  if (last?.stamp === stamp && now < last.dueAt && last.dueAt <= now + LOOK_AT_LEAST_EVERY) return last;

  const outlook = await lookAhead(runtime, channel, areSettingsNew);
  const concerns = concernsOf(outlook).filter(
    ({ kind }) => isWatched || kind === 'going_stale' || kind === 'will_be_held',
  );
  const digestAt = nextDigestAt(now, channel.timezone);
  const ahead = concerns.map(({ from }) => from).filter((from) => from > now);
  const dueAt = Math.min(now + LOOK_AT_LEAST_EVERY, digestAt, ...ahead);
  const waitsOn = channelsAwaited(channel, outlook.snapshot.prerequisites);

  return transact(runtime, async (work) => {
    const before = await readWatch(work.tx, channel.name);
    const known = new Set(before?.raised);
    const holding = concerns.filter(({ key, from, lingers }) => from <= now || (lingers && known.has(key)));
    const isDigestDue = isWatched && before !== undefined && before.digestAt <= now;
    const digest = isDigestDue ? await digestOfWeek(new Transaction(store), outlook, now) : [];
    for (const words of [...wordsFor(holding.filter(({ key }) => !known.has(key))), ...digest]) {
      work.announce({ ...words, at: now, channel: channel.name });
    }
    // An open slot may have just held an item, and it asks what was foretold only when it ends.
    const isSlotOpen = outlook.snapshot.slots.some((slot) => slot.state !== 'scheduled' && !isFinal(slot));
    const kept = [...known].filter((key) => isSlotOpen && key.startsWith(heldKey('')));
    const raised = [...new Set([...holding.map(({ key }) => key), ...kept])];
    const next = {
      stamp,
      // Nothing is foretold during a pause, so the look is still owed when it ends.
      settingsStamp: isPaused(outlook.snapshot.state) ? before?.settingsStamp : settingsStamp,
      waitsOn,
      dueAt,
      gapAt: outlook.gapAt,
      raised,
      digestAt,
    };
    saveWatch(work.tx, channel.name, next);
    return next;
  });
}

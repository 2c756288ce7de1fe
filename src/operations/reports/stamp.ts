import { checksumOf } from '../../domain/checksum.ts';
import { cadenceTimes } from '../../domain/schedule/cadence.ts';
import { DAY, HOUR, type Instant } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { channelNamed } from '../../settings/schema.ts';
import type { Key, Store } from '../../store/engine/port.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { channelListedIn } from '../../store/rows/partitions.ts';
import { listUnfinished } from '../../store/rows/slots.ts';
import { peekWatch } from '../../store/rows/warnings.ts';

// A stamp stands for an answer about the queue or the slots: `<expiry>/<checksum>/<channel>/...`. It holds while those
// channels' revisions, pauses, warnings, counts and settings do, and until time alone would change the answer.

/** An answer about more channels than this gets no stamp. */
const MOST_CHANNELS = 20;

async function versionsOf({ store }: Runtime, name: string): Promise<string[]> {
  const { versions, others } = await peekWatch(store, name);
  return [...versions, ...others];
}

const checksumFor = ({ settings, face }: Runtime, names: string[], versions: string[][]): string =>
  checksumOf([
    face,
    settings.topics,
    settings.feeds,
    [...settings.channels.keys()],
    names.map((name) => settings.channels.get(name)),
    versions,
  ]);

/** Whether the answer that had this stamp would be given again. It is one read for each channel that the answer had. */
export async function stillHolds(runtime: Runtime, stamp: string): Promise<boolean> {
  const [expiry, checksum, ...names] = stamp.split('/');
  const left = Number(expiry) - runtime.clock.now();
  if (!(left > 0 && left <= HOUR) || names.length > MOST_CHANNELS) return false;
  const versions = await Promise.all(names.map((name) => versionsOf(runtime, name)));
  return checksum === checksumFor(runtime, names, versions);
}

/** Gives an answer, and its stamp unless a slot is under way. `days` is how far ahead the answer looks. */
export async function stamped<T>(runtime: Runtime, days: number, ask: (runtime: Runtime) => Promise<T>) {
  const now = runtime.clock.now();
  const seen = new Map<string, Promise<string[]>>();
  // A channel's versions are taken before its rows are read, so a change made meanwhile voids the stamp.
  async function takeVersions(place: Pick<Key, 'pk'>): Promise<void> {
    const name = channelListedIn(place);
    if (name && !seen.has(name) && seen.size <= MOST_CHANNELS) seen.set(name, versionsOf(runtime, name));
    await seen.get(name ?? '');
  }
  const { store } = runtime;
  const watched: Store = {
    ...store,
    get: (key) => takeVersions(key).then(() => store.get(key)),
    query: (range) => takeVersions(range).then(() => store.query(range)),
  };
  const answer = await ask({ ...runtime, store: watched });
  if (seen.size > MOST_CHANNELS) return { answer };
  const names = [...seen.keys()];
  const changes = await Promise.all(names.map((name) => nextChangeIn(runtime, name, now, days)));
  // Days of stock, and the ends of periods, move on slowly and all the time.
  const expiry = Math.min((Math.floor(now / HOUR) + 1) * HOUR, ...changes);
  const checksum = checksumFor(runtime, names, await Promise.all(seen.values()));
  return { answer, stamp: expiry > now ? [expiry, checksum, ...names].join('/') : undefined };
}

/** When a slot next opens or comes into sight. It is in the past while one is open, or may be found overdue. */
async function nextChangeIn(
  { store, settings, stallAfter }: Runtime,
  name: string,
  now: Instant,
  days: number,
) {
  const channel = channelNamed(settings, name);
  const since = now - channel.grace - stallAfter;
  const nextAfter = (from: Instant) => cadenceTimes(channel, from).next().value ?? Number.POSITIVE_INFINITY;
  const stored = await listUnfinished(new Transaction(store), name, now + HOUR + channel.lead);
  const slots = [nextAfter(now), ...stored.map(({ at }) => at).filter((at) => at >= since)];
  return Math.min(...slots.map((at) => at - channel.lead), nextAfter(now + days * DAY) - days * DAY);
}

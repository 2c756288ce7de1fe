import type { Item } from '../../domain/items/item.ts';
import { type Plan, plan, predictedAt } from '../../domain/planning/planner.ts';
import type { Snapshot } from '../../domain/planning/snapshot.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Instant } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { channelNamed } from '../../settings/schema.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { type Bounds, readSnapshot } from '../../store/rows/snapshot.ts';

/** A channel's snapshot, ready for the planner. `bounds` also limit what is read of the channels that it waits on. */
export async function readOutlook(
  runtime: Runtime,
  channel: Channel,
  now: Instant,
  tx = new Transaction(runtime.store),
  bounds?: Bounds,
): Promise<Snapshot> {
  const snapshot = await readSnapshot(tx, channel, runtime.settings.topics, now, bounds);
  return { ...snapshot, prerequisites: await foresee(runtime, channel, snapshot.prerequisites, now, bounds) };
}

/** The other channels that have yet to publish one of these prerequisites. */
export function channelsAwaited(channel: Channel, items: Item[]): string[] {
  const elsewhere = items.filter((item) => item.channel !== channel.name && item.state !== 'published');
  return [...new Set(elsewhere.map((item) => item.channel))];
}

/** Gives each item that waits in another channel the time at which that channel is expected to publish it. */
export async function foresee(
  { store, settings }: Runtime,
  channel: Channel,
  items: Item[],
  now: Instant,
  bounds?: Bounds,
): Promise<Item[]> {
  const plans = new Map<string, Plan>();
  for (const name of channelsAwaited(channel, items)) {
    const snapshot = await readSnapshot(
      new Transaction(store),
      channelNamed(settings, name),
      settings.topics,
      now,
      bounds,
    );
    plans.set(name, await plan(snapshot, now));
  }
  return items.map((item) => {
    const expected = plans.get(item.channel);
    return expected ? { ...item, publishedAt: item.publishedAt ?? predictedAt(expected, item) } : item;
  });
}

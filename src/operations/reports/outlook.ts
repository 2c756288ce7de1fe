import type { Item } from '../../domain/items/item.ts';
import { type Plan, plan, predictedAt } from '../../domain/planning/planner.ts';
import type { Snapshot } from '../../domain/planning/snapshot.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Instant } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { channelNamed } from '../../settings/schema.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readSnapshot } from '../../store/rows/snapshot.ts';

/** A channel's snapshot, ready for the planner. */
export async function readOutlook(
  runtime: Runtime,
  channel: Channel,
  now: Instant,
  tx = new Transaction(runtime.store),
): Promise<Snapshot> {
  const snapshot = await readSnapshot(tx, channel, runtime.settings.topics, now);
  return { ...snapshot, prerequisites: await foresee(runtime, channel, snapshot.prerequisites, now) };
}

/** Gives each item that waits in another channel the time at which that channel is expected to publish it. */
export async function foresee(
  { store, settings }: Runtime,
  channel: Channel,
  items: Item[],
  now: Instant,
): Promise<Item[]> {
  const elsewhere = items.filter((item) => item.channel !== channel.name && item.state !== 'published');
  const plans = new Map<string, Plan>();
  for (const name of new Set(elsewhere.map((item) => item.channel))) {
    const snapshot = await readSnapshot(
      new Transaction(store),
      channelNamed(settings, name),
      settings.topics,
      now,
    );
    plans.set(name, await plan(snapshot, now));
  }
  return items.map((item) => {
    const expected = plans.get(item.channel);
    return expected ? { ...item, publishedAt: item.publishedAt ?? predictedAt(expected, item) } : item;
  });
}

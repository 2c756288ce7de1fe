import type { Item } from '../../domain/items/item.ts';
import { isBeyond, type Plan, plan, predictedAt, SLOTS_AT_MOST } from '../../domain/planning/planner.ts';
import type { Snapshot } from '../../domain/planning/snapshot.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Instant } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { channelNamed } from '../../settings/schema.ts';
import { remembering } from '../../store/engine/remembering.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readSnapshot, type Sight } from '../../store/rows/queue/snapshot.ts';

/** How many items of each lane of a long queue are read at first. */
export const FIRST_DEPTH = 50;

export type Reader = (sight: Sight) => Promise<Snapshot>;

export interface Outlook {
  snapshot: Snapshot;
  plan: Plan;
}

/** Asks with the front of the queue, and then with ten times as much, until there is an answer. */
export async function deepening<T>(ask: (depth: number) => Promise<T | undefined>, depth = FIRST_DEPTH) {
  for (; ; depth *= 10) {
    const answer = await ask(depth);
    if (answer !== undefined) return answer;
  }
}

function plainReader({ store, settings }: Runtime, channel: Channel, now: Instant): Reader {
  const tx = new Transaction(remembering(store), { readOnly: true });
  return (sight) => readSnapshot(tx, channel, settings.topics, now, sight);
}

/**
 * Gives a channel's snapshots, ready for the planner: an item that waits in another channel has the time at which
 * that channel is expected to publish it. Asked again, it reads only what it has not read.
 */
export function readerOf(runtime: Runtime, channel: Channel, now: Instant): Reader {
  const read = plainReader(runtime, channel, now);
  const others = new Map<string, Reader>();
  return async (sight) => {
    const snapshot = await read(sight);
    let { prerequisites } = snapshot;
    for (const name of channelsAwaited(channel, prerequisites)) {
      const other = others.get(name) ?? plainReader(runtime, channelNamed(runtime.settings, name), now);
      others.set(name, other);
      const awaited = prerequisites.filter((item) => item.channel === name);
      const isEnough = ({ plan }: Outlook) =>
        plan.slots.length >= SLOTS_AT_MOST || !awaited.some((item) => isBeyond(plan, item));
      const { plan } = await lookAt(other, now, { isEnough });
      prerequisites = prerequisites.map((item) =>
        item.channel === name ? { ...item, publishedAt: item.publishedAt ?? predictedAt(plan, item) } : item,
      );
    }
    return { ...snapshot, prerequisites };
  };
}

interface Question extends Partial<Pick<Sight, 'depth' | 'also'>> {
  /** Every slot up to then is planned. */
  until?: Instant;
  /** Whether enough has been read and planned. It must hold once everything has. */
  isEnough?(outlook: Outlook): boolean;
}

/** Reads and plans a channel as far as a question needs. */
export async function lookAt(read: Reader, now: Instant, question: Question = {}): Promise<Outlook> {
  const { until, also, isEnough, depth = FIRST_DEPTH } = question;
  async function look(depth: number): Promise<Outlook | undefined> {
    const snapshot = await read({ depth, also });
    const outlook = { snapshot, plan: await plan(snapshot, now, { until, reach: depth }) };
    const { cutAt } = outlook.plan;
    const isFarEnough = (cutAt === undefined || cutAt > (until ?? 0)) && (isEnough?.(outlook) ?? true);
    return isFarEnough ? outlook : undefined;
  }
  // The first depth was worked out from the cadence. Pins off it add slots to a period, but seldom double them.
  return (await look(depth)) ?? deepening(look, until === undefined ? 10 * depth : 2 * depth);
}

/** A plan that has a time for the item, if only an estimate. */
export async function planWith(runtime: Runtime, item: Item): Promise<Plan> {
  const now = runtime.clock.now();
  const read = readerOf(runtime, channelNamed(runtime.settings, item.channel), now);
  return (await lookAt(read, now, { also: [item] })).plan;
}

/** The other channels that have yet to publish one of these prerequisites. */
export function channelsAwaited(channel: Channel, items: Item[]): string[] {
  const elsewhere = items.filter((item) => item.channel !== channel.name && item.state !== 'published');
  return [...new Set(elsewhere.map((item) => item.channel))];
}

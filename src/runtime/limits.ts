import type { Channel } from '../domain/schedule/channel.ts';
import { HOUR } from '../domain/time.ts';
import { Transaction } from '../store/engine/transaction.ts';
import { readLimits, saveLimits, withStoredLimits } from '../store/rows/limits.ts';
import type { Runtime } from './runtime.ts';

/** How long a server's word on its limits stands before it is asked again. */
const LIMITS_LAST = HOUR;

/** The channel, with its server's limits. If the server does not answer, those that it last gave still stand. */
export async function learnLimits(
  runtime: Runtime,
  channel: Channel,
  maxAge = LIMITS_LAST,
): Promise<Channel> {
  const { withLimits } = channel.rules;
  if (!withLimits) return channel;
  const tx = new Transaction(runtime.store);
  const stored = await readLimits(tx, channel);
  const now = runtime.clock.now();
  if (stored && Math.abs(now - stored.askedAt) < maxAge)
    return { ...channel, rules: withLimits(stored.limits) };

  const answer = await runtime.destination(channel.destination).limits?.();
  const limits = answer?.kind === 'limits' ? answer.limits : stored?.limits;
  if (limits) saveLimits(tx, channel, { limits, askedAt: now });
  // A command that only reads must work on a full disk.
  await tx
    .commit()
    .catch((error: unknown) => runtime.observer.error("A server's limits were not stored.", error));
  return { ...channel, rules: withLimits(limits ?? null) };
}

/** The runtime, with each channel's rules as its server has them. Only with `ask` may that take a request. */
export async function withServerLimits(runtime: Runtime, { ask }: { ask: boolean }): Promise<Runtime> {
  const { settings, store } = runtime;
  const variable = [...settings.channels.values()].filter(({ rules }) => rules.withLimits);
  if (variable.length === 0) return runtime;
  const tx = new Transaction(store);
  const known = await Promise.all(
    variable.map((channel) => (ask ? learnLimits(runtime, channel) : withStoredLimits(tx, channel))),
  );
  const channels = new Map(settings.channels);
  for (const channel of known) channels.set(channel.name, channel);
  return { ...runtime, settings: { ...settings, channels } };
}

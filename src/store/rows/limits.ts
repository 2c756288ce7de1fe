import type { Channel } from '../../domain/schedule/channel.ts';
import type { ServerLimits } from '../../domain/schedule/destination-rules.ts';
import type { Instant } from '../../domain/time.ts';
import type { Transaction } from '../engine/transaction.ts';

// What each server has said of its own limits. The rows go by its address, so a channel's rename leaves them be.

export const LIMITS = { table: 'queue', pk: 'limits' } as const;

export interface StoredLimits {
  limits: ServerLimits;
  /** When it was last asked, whether or not it answered. */
  askedAt: Instant;
}

const keyOf = ({ destination }: Channel) => ({ ...LIMITS, sk: `${destination.type} ${destination.service}` });

export const readLimits = (tx: Transaction, channel: Channel) => tx.get<StoredLimits>(keyOf(channel));

export const saveLimits = (tx: Transaction, channel: Channel, stored: StoredLimits): void =>
  tx.overwrite(keyOf(channel), stored);

/** The channel, with the limits that its server last gave. It reads nothing for a kind whose limits are fixed. */
export async function withStoredLimits(tx: Transaction, channel: Channel): Promise<Channel> {
  const { withLimits, limits } = channel.rules;
  const stored = withLimits && limits.learnt === undefined && (await readLimits(tx, channel));
  return stored ? { ...channel, rules: withLimits(stored.limits) } : channel;
}

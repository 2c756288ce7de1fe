import type { Key } from '../engine/port.ts';
import type { Transaction } from '../engine/transaction.ts';
import { engagementOf } from './engagement.ts';
import { hintsOf, lookupsOf, piecesOf } from './history.ts';
import { listing } from './items.ts';
import { recurrencesOf } from './recurrences.ts';

// The partitions that have a channel's name in their key, and so must move when it is renamed.

export const slotsOf = (channel: string) => ({ table: 'slots', pk: `slots#${channel}` }) as const;

export const outboxOf = (channel: string) => ({ table: 'slots', pk: `outbox#${channel}` }) as const;

/** Those whose rows do not name the channel themselves, and move as they are. */
export const PLAIN_PARTITIONS = [engagementOf, piecesOf, lookupsOf, hintsOf, recurrencesOf];

export async function hasRows(tx: Transaction, channel: string): Promise<boolean> {
  for (const partitionOf of [slotsOf, listing, ...PLAIN_PARTITIONS]) {
    if ((await tx.query({ ...partitionOf(channel), limit: 1 })).length > 0) return true;
  }
  return false;
}

/** The channel whose items, slots or state a partition holds, if it does. */
export const channelListedIn = ({ pk }: Pick<Key, 'pk'>): string | undefined =>
  /^(?:items|tally|slots|unfinished|channel)#(.*)/.exec(pk)?.[1];

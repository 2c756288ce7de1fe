import type { LastingCause } from '../../domain/notices/slot-warnings.ts';
import type { Instant } from '../../domain/time.ts';
import type { Key, Store } from '../engine/port.ts';
import type { Transaction } from '../engine/transaction.ts';

// What a channel has been warned of. Slots and the keeper each have a row, so that neither contends with the other.

const partition = (channel: string) => ({ table: 'queue', pk: `channel#${channel}` }) as const;

const keyOf = (channel: string, sk: 'warned' | 'watch'): Key => ({ ...partition(channel), sk });

export const readWarned = async (tx: Transaction, channel: string): Promise<LastingCause[]> =>
  (await tx.get<LastingCause[]>(keyOf(channel, 'warned'))) ?? [];

export const saveWarned = (tx: Transaction, channel: string, causes: LastingCause[]): void =>
  tx.put(keyOf(channel, 'warned'), causes);

/** What the keeper saw when it last looked ahead. */
export interface Watch {
  /** It stands for the queue, the pauses and the settings that were seen. */
  stamp: string;
  /** It stands for the settings under which the whole queue was last looked at. */
  settingsStamp?: string;
  /** The other channels whose items this one waits for. The stamp stands for them too. */
  waitsOn?: string[];
  /** When the passing of time alone calls for another look. */
  dueAt: Instant;
  /** The first slot that could not be filled. */
  gapAt?: Instant;
  /** The causes that have been reported, and still hold. */
  raised: string[];
  digestAt: Instant;
}

export const readWatch = (tx: Transaction, channel: string) => tx.get<Watch>(keyOf(channel, 'watch'));

export const saveWatch = (tx: Transaction, channel: string, watch: Watch): void =>
  tx.put(keyOf(channel, 'watch'), watch);

/** In one read: the last look, and the versions that move with the channel's queue and pauses. */
export async function peekWatch(store: Store, channel: string) {
  const rows = await store.query(partition(channel));
  return {
    last: rows.find(({ sk }) => sk === 'watch')?.data as Watch | undefined,
    /** They move with the counts of its posts and with what its slots have warned of, which no plan depends on. */
    others: rows.filter(({ sk }) => sk === 'counting' || sk === 'warned').map(({ version }) => version),
    versions: rows.filter(({ sk }) => sk === 'revision' || sk === 'state').map(({ version }) => version),
  };
}

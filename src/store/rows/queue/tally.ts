import type { Item } from '../../../domain/items/item.ts';
import { TRAITS_VERSION } from '../../../domain/sameness/version.ts';
import type { Key, Store } from '../../engine/port.ts';
import type { Transaction } from '../../engine/transaction.ts';

// The tally says how many items a channel has in each part of its listing, without reading them. It is a base and a
// row for each commit since, which no other commit touches. So a slot never contends with a user over a count.

export type Tally = Record<string, number>;

interface Entry {
  counts: Tally;
  /** On the base: the traits that every queued item had hints for when it was written. */
  traits?: number;
}

export const tallyOf = (channel: string) => ({ table: 'queue', pk: `tally#${channel}` }) as const;

const baseKey = (channel: string): Key => ({ ...tallyOf(channel), sk: 'base' });

export const added = (...tallies: Tally[]): Tally => {
  const sum: Tally = {};
  for (const [part, count] of tallies.flatMap(Object.entries)) sum[part] = (sum[part] ?? 0) + count;
  return Object.fromEntries(Object.entries(sum).filter(([, count]) => count !== 0));
};

export function addToTally(tx: Transaction, { channel }: Item, part: string, count: number): void {
  const key = { ...tallyOf(channel), sk: `change#${tx.commitId}` };
  const counts = added(tx.written<Entry>(key)?.counts ?? {}, { [part]: count });
  if (Object.keys(counts).length > 0) tx.overwrite(key, { counts });
  else tx.unwrite(key);
}

/** The rows of a tally, and their sum. `isCounted` is false until there is a base that today's code wrote. */
export async function readTallyRows(store: Store, channel: string) {
  const rows = (await store.query(tallyOf(channel))).map((row) => ({ ...row, ...(row.data as Entry) }));
  const base = rows.find(({ sk }) => sk === baseKey(channel).sk);
  return {
    base,
    changes: rows.filter((row) => row !== base),
    sum: added(...rows.map(({ counts }) => counts)),
    isCounted: base?.traits === TRAITS_VERSION,
  };
}

/** Nothing, if the channel has yet to be counted. Its hints may then be missing too. */
export async function readTally(store: Store, channel: string): Promise<Tally | undefined> {
  const { sum, isCounted } = await readTallyRows(store, channel);
  return isCounted ? sum : undefined;
}

export const baseRow = (channel: string, counts: Tally) => ({
  key: baseKey(channel),
  data: { counts, traits: TRAITS_VERSION } satisfies Entry,
});

/** How many items are in the parts whose names begin so. */
export const countIn = (tally: Tally, prefix: string): number =>
  Object.entries(tally).reduce((sum, [part, count]) => sum + (part.startsWith(prefix) ? count : 0), 0);

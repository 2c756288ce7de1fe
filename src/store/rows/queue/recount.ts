import { randomUUID } from 'node:crypto';
import type { Item } from '../../../domain/items/item.ts';
import { pagesOf } from '../../engine/pages.ts';
import { LIMITS, type Store, type Write } from '../../engine/port.ts';
import { isMigrationDue } from '../../migrations/progress.ts';
import { revisionOf } from '../channels.ts';
import { listing, partOf } from '../items.ts';
import { added, baseRow, readTallyRows, type Tally } from './tally.ts';

/** So many rows of changes are still one read unit. */
const CHANGES_LEFT = 16;

/** Keeps a channel's tally short, and counts its items if that has never been done. Mostly it is one read. */
export async function tidyTally(store: Store, channel: string): Promise<void> {
  for (;;) {
    const { base, changes, isCounted } = await readTallyRows(store, channel);
    if (!base || !isCounted) return count(store, channel);
    if (changes.length <= CHANGES_LEFT) return;
    const folded = changes.slice(0, LIMITS.writesPerCommit - 1);
    const counts = added(base.counts, ...folded.map((change) => change.counts));
    const outcome = await store.commit(randomUUID(), [
      { kind: 'put', ...baseRow(channel, counts), expected: base.version },
      ...folded.map(({ table, pk, sk }): Write => ({ kind: 'delete', key: { table, pk, sk } })),
    ]);
    if (outcome === 'conflict' || folded.length === changes.length) return;
  }
}

/** It stands only if no item changed meanwhile. Otherwise it is left to the next call. */
async function count(store: Store, channel: string): Promise<void> {
  const revision = await store.get(revisionOf(channel));
  if (!revision || (await isMigrationDue(store))) return;
  const { base, changes, isCounted } = await readTallyRows(store, channel);
  if (isCounted) return;
  const counts: Tally = {};
  const add = (part: string, count: number) => (counts[part] = (counts[part] ?? 0) + count);
  for await (const items of pagesOf<Item>(store, listing(channel)))
    for (const item of items) add(partOf(item), 1);
  for (const [part, count] of changes.flatMap((change) => Object.entries(change.counts))) add(part, -count);
  const outcome = await store.commit(randomUUID(), [
    { kind: 'put', ...baseRow(channel, added(counts)), expected: base?.version ?? null },
    { kind: 'check', key: revisionOf(channel), expected: revision.version },
  ]);
  if (outcome === 'committed' && changes.length > CHANGES_LEFT) await tidyTally(store, channel);
}

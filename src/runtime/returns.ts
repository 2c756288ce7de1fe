import type { Item } from '../domain/items/item.ts';
import { returnOf } from '../domain/recurring/evergreen.ts';
import { channelNamed } from '../settings/schema.ts';
import { readItem } from '../store/rows/items.ts';
import type { Work } from './work.ts';

/** Queues an evergreen's return in the commit that publishes it, unless a restore has brought that already. */
export async function queueReturn(work: Work, published: Item): Promise<Item | undefined> {
  const next = returnOf(published, channelNamed(work.runtime.settings, published.channel), work.now());
  const holder = next && (await readItem(work.tx, next.id));
  if (!next || holder?.origin?.id === next.origin?.id) return undefined;
  // A user has given that id to something else, so the turn is passed over.
  if (holder) return queueReturn(work, { ...published, origin: next.origin });
  work.createItem(next);
  return next;
}

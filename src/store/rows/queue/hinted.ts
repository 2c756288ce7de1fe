import { passesUntil } from '../../../domain/gates/index.ts';
import type { Item } from '../../../domain/items/item.ts';
import { awaitsApproval } from '../../../domain/planning/unread.ts';
import type { Channel } from '../../../domain/schedule/channel.ts';
import type { Instant } from '../../../domain/time.ts';
import type { Transaction } from '../../engine/transaction.ts';
import { followersOf, listSiblingHints, TIME_LIMIT } from '../history.ts';
import { readItem } from '../items.ts';

// Queued items, found by their hints. Each function gives nothing if reading the whole queue would be the quicker way.

const MOST_FOLLOWED = 100;

export const ifQueuedIn = (channel: string) => (item: Item | undefined) =>
  item?.state === 'queued' && item.channel === channel ? item : [];

/** Those that have any of these keys, and are not `known`. */
export async function readByHints(tx: Transaction, channel: string, keys: string[], known: Set<string>) {
  const lists = await Promise.all(
    [...new Set(keys)].map((key) => listSiblingHints(tx, channel, key, { limit: MOST_FOLLOWED })),
  );
  const ids = new Set(lists.flat().flatMap(({ itemId }) => (known.has(itemId) ? [] : itemId)));
  if (ids.size > MOST_FOLLOWED || lists.some(({ length }) => length === MOST_FOLLOWED)) return undefined;
  return (await Promise.all([...ids].map((id) => readItem(tx, id)))).flatMap(ifQueuedIn(channel));
}

/** Those that follow these, and those that follow them in turn. Of a long line it gives the nearest. */
export async function readFollowers(tx: Transaction, channel: string, items: Item[]) {
  const known = new Set(items.map(({ id }) => id));
  const found: Item[] = [];
  for (let last = items; last.length > 0 && found.length < MOST_FOLLOWED; found.push(...last)) {
    const next = await readByHints(
      tx,
      channel,
      last.map(({ id }) => followersOf(id)),
      known,
    );
    if (!next) return undefined;
    for (const { id } of next) known.add(id);
    last = next;
  }
  return found;
}

/** Of those that are not `known` and could lose their turn, the one whose time limit is last, if it is still ahead. */
export async function readLastToExpire(tx: Transaction, channel: Channel, now: Instant, known: Set<string>) {
  const hints = await listSiblingHints(tx, channel.name, TIME_LIMIT, {
    limit: MOST_FOLLOWED,
    descending: true,
  });
  for (const { itemId } of hints.filter(({ itemId }) => !known.has(itemId))) {
    const item = await readItem(tx, itemId);
    const limit = item && passesUntil(item, channel);
    if (!item || limit === undefined) continue;
    // The rest are earlier still. An unsent item proves no such thing, as an edit may have brought its limit forward.
    if (limit < now && item.state === 'published') return [];
    const found = [item].flatMap(ifQueuedIn(channel.name));
    if (
      found.some(
        ({ placement }) =>
          limit >= now && placement.at === undefined && !placement.reserve && !awaitsApproval(item, channel),
      )
    )
      return found;
  }
  return hints.length < MOST_FOLLOWED ? [] : undefined;
}

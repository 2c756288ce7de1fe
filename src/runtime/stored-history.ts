import { lookBack } from '../domain/gates/earlier-pieces.ts';
import type { GateContext } from '../domain/gates/gate.ts';
import type { Item } from '../domain/items/item.ts';
import { History } from '../domain/sameness/history.ts';
import { lookupKeys, siblingKeys } from '../domain/sameness/keys.ts';
import type { Piece } from '../domain/sameness/piece.ts';
import type { Channel } from '../domain/schedule/channel.ts';
import type { Instant } from '../domain/time.ts';
import { Transaction } from '../store/engine/transaction.ts';
import {
  deleteSiblingHint,
  inOrder,
  listSiblingHints,
  piecesAmong,
  readLatestByKey,
  readRecentPieces,
} from '../store/rows/history.ts';
import { readItem } from '../store/rows/items.ts';
import { readPrerequisites } from '../store/rows/queue/snapshot.ts';
import type { Work } from './work.ts';

/** Reads as much of the history as bears on one item: the newest pieces, and its exact matches by key. */
export function gateContexts(
  work: Work,
  channel: Channel,
): (item: Item, sendAt: Instant) => Promise<GateContext> {
  const { tx } = work;
  const { topics } = work.runtime.settings;
  const matches = new Map<string, Piece[]>();
  let recent: { reach: number; pieces: Piece[] } | undefined;

  return async (item, sendAt) => {
    // A work that has published is writing the history, so it cannot also depend on that standing still.
    const reader = work.published.length > 0 ? new Transaction(work.runtime.store) : tx;
    const reach = lookBack(channel, [item]);
    if (!recent || recent.reach < reach)
      recent = { reach, pieces: await readRecentPieces(reader, channel, work.now() - reach) };
    const keys = lookupKeys(item, channel, topics);
    for (const key of keys)
      matches.set(key, matches.get(key) ?? (await readLatestByKey(tx, channel.name, key)));
    const named = await readPrerequisites(tx, [item]);
    const items = new Map(named.map((each) => [each.id, each]));

    const found = [
      ...recent.pieces,
      ...keys.flatMap((key) => matches.get(key) ?? []),
      ...piecesAmong(named, channel),
      ...work.published,
    ];
    return { channel, now: work.now(), sendAt, items, history: new History(topics, inOrder(found)) };
  };
}

/** The queued items that may share a topic key or a source with `item`. Hints that have gone cold are dropped. */
export async function* possibleSiblings(work: Work, channel: Channel, item: Item): AsyncGenerator<Item> {
  for (const key of siblingKeys(item, channel, work.runtime.settings.topics)) {
    for (const hint of await listSiblingHints(work.tx, item.channel, key)) {
      // The first commit holds the publication itself. Any siblings left over by a crash are refused at their turn.
      await work.commitIfFull();
      const other = await readItem(work.tx, hint.itemId);
      if (other?.state === 'queued' && other.channel === item.channel) yield other;
      else if (other && other.state !== 'claimed') deleteSiblingHint(work.tx, item.channel, hint);
    }
  }
}

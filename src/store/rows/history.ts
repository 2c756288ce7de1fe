import type { Item } from '../../domain/items/item.ts';
import { FINGERPRINTS_SEARCHED } from '../../domain/sameness/history.ts';
import { hintKeys, type Piece } from '../../domain/sameness/piece.ts';
import type { Topics } from '../../domain/sameness/topics.ts';
import { type Instant, sortable } from '../../domain/time.ts';
import type { Key, Store } from '../engine/port.ts';
import { prefixed, Transaction } from '../engine/transaction.ts';

const pieces = (channel: string) => ({ table: 'queue', pk: `history#${channel}` }) as const;
const byLookupKey = (channel: string) => ({ table: 'queue', pk: `marks#${channel}` }) as const;
const revisionKey = (channel: string): Key => ({ table: 'queue', pk: `channel#${channel}`, sk: 'history' });

/** A piece is stored in time order, and again under each of its keys, so an exact match is one keyed read. */
export function savePiece(tx: Transaction, channel: string, piece: Piece, keys: string[]): void {
  const place = `${sortable(piece.at)}#${piece.id}`;
  tx.overwrite({ ...pieces(channel), sk: place }, piece);
  for (const key of keys) tx.overwrite({ ...byLookupKey(channel), sk: `${key}#${place}` }, piece);
  tx.overwrite(revisionKey(channel), {});
}

export const listPieces = (tx: Transaction, channel: string) => tx.query<Piece>(pieces(channel));

/** The commit then depends on nothing having been published since: a gate's verdict cannot go stale unseen. */
export async function readRecentPieces(tx: Transaction, channel: string, since: Instant): Promise<Piece[]> {
  await tx.get(revisionKey(channel));
  tx.guard(revisionKey(channel));
  const from = sortable(Math.max(0, since));
  return tx.query<Piece>({ ...pieces(channel), from, descending: true, limit: FINGERPRINTS_SEARCHED });
}

export const readLatestByKey = (tx: Transaction, channel: string, key: string) =>
  tx.query<Piece>({ ...byLookupKey(channel), ...prefixed(`${key}#`), descending: true, limit: 1 });

// Hints let a publication find its queued siblings without reading the queue. A hint is only a hint: it is
// written ahead of its item, so as to take no room in a swap's transaction, and is checked when it is followed.

const hints = (channel: string) => ({ table: 'queue', pk: `leads#${channel}` }) as const;

export interface SiblingHint {
  key: string;
  itemId: string;
}

const hintKey = (channel: string, { key, itemId }: SiblingHint): Key => ({
  ...hints(channel),
  sk: `${key}#${itemId}`,
});

export async function saveSiblingHints(store: Store, items: Item[], topics: Topics): Promise<void> {
  const tx = new Transaction(store);
  for (const { id, channel, content } of items) {
    for (const key of hintKeys(content, topics)) {
      const hint = { key, itemId: id };
      tx.overwrite(hintKey(channel, hint), hint);
      if (!tx.hasRoom()) await tx.commit();
    }
  }
  await tx.commit();
}

export const deleteSiblingHint = (tx: Transaction, channel: string, hint: SiblingHint): void =>
  tx.delete(hintKey(channel, hint));

export const listSiblingHints = (tx: Transaction, channel: string, key: string) =>
  tx.query<SiblingHint>({ ...hints(channel), ...prefixed(`${key}#`) });

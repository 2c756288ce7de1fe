import type { Item } from '../../domain/items/item.ts';
import { FINGERPRINTS_SEARCHED } from '../../domain/sameness/history.ts';
import { hintKeys } from '../../domain/sameness/keys.ts';
import { type Piece, pieceOf } from '../../domain/sameness/piece.ts';
import type { Topics } from '../../domain/sameness/topics.ts';
import { TRAITS_VERSION } from '../../domain/sameness/version.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { type Instant, sortable } from '../../domain/time.ts';
import type { Key, Store } from '../engine/port.ts';
import { prefixed, Transaction } from '../engine/transaction.ts';
import { listPublished } from './items.ts';

export const piecesOf = (channel: string) => ({ table: 'queue', pk: `history#${channel}` }) as const;
export const lookupsOf = (channel: string) => ({ table: 'queue', pk: `marks#${channel}` }) as const;
const revisionKey = (channel: string): Key => ({ table: 'queue', pk: `channel#${channel}`, sk: 'history' });

/** Lookup keys are stored under their version, so that one derived another way is never taken for a match. */
export const LOOKUP_PREFIX = `v${TRAITS_VERSION}#`;

export const placeOfPiece = ({ at, id }: Pick<Piece, 'at' | 'id'>): string => `${sortable(at)}#${id}`;

/** A piece is stored in time order, and again under each of its keys, so an exact match is one keyed read. */
export function savePiece(tx: Transaction, channel: string, piece: Piece, keys: string[]): void {
  const place = placeOfPiece(piece);
  tx.overwrite({ ...piecesOf(channel), sk: place }, piece);
  for (const key of keys)
    tx.overwrite({ ...lookupsOf(channel), sk: `${LOOKUP_PREFIX}${key}#${place}` }, piece);
}

/**
 * The row that every commit of a piece rewrites. It also says how the pieces were derived. Code with other traits
 * leaves it empty, as format 1 did, so a piece that such code writes late cannot go unnoticed.
 */
interface Revision {
  traits?: number;
  /** While the pieces are being derived again: the place of the last one that has been. */
  through?: string;
}

export async function bumpHistory(tx: Transaction, channel: string): Promise<void> {
  const revision = (await tx.get<Revision>(revisionKey(channel))) ?? { traits: TRAITS_VERSION };
  tx.overwrite(revisionKey(channel), revision.traits === TRAITS_VERSION ? revision : {});
}

/** The place after which pieces may have other traits than today's: `''` for all, and nothing if none has. */
export async function readStaleAfter(tx: Transaction, channel: string): Promise<string | undefined> {
  const revision = await tx.get<Revision>(revisionKey(channel));
  return revision && (revision.traits === TRAITS_VERSION ? revision.through : '');
}

export const saveStaleAfter = (tx: Transaction, channel: string, through: string | undefined): void =>
  tx.put(revisionKey(channel), { traits: TRAITS_VERSION, through });

/** The whole history, oldest first. Pieces that may be stale are derived again from their items. */
export async function listPieces(tx: Transaction, channel: Channel): Promise<Piece[]> {
  const after = await readStaleAfter(tx, channel.name);
  const stored = await tx.query<Piece>(piecesOf(channel.name));
  if (after === undefined) return stored;
  const derived = (await listPublished(tx, channel.name, { after })).map((item) =>
    pieceOf(item, channel, item.publishedAt),
  );
  const byPlace = new Map([...stored, ...derived].map((piece) => [placeOfPiece(piece), piece]));
  return [...byPlace.values()].sort((a, b) => a.at - b.at);
}

/**
 * Newest first. While lookup keys may be missing, it gives the whole history in their stead.
 * The commit then depends on nothing having been published since: a gate's verdict cannot go stale unseen.
 */
export async function readRecentPieces(tx: Transaction, channel: Channel, since: Instant): Promise<Piece[]> {
  const isStale = (await readStaleAfter(tx, channel.name)) !== undefined;
  tx.guard(revisionKey(channel.name));
  if (isStale) return (await listPieces(tx, channel)).reverse();
  const from = sortable(Math.max(0, since));
  return tx.query<Piece>({ ...piecesOf(channel.name), from, descending: true, limit: FINGERPRINTS_SEARCHED });
}

export const readLatestByKey = (tx: Transaction, channel: string, key: string) =>
  tx.query<Piece>({
    ...lookupsOf(channel),
    ...prefixed(`${LOOKUP_PREFIX}${key}#`),
    descending: true,
    limit: 1,
  });

// Hints let a publication find its queued siblings without reading the queue. A hint is only a hint: it is
// written ahead of its item, so as to take no room in a swap's transaction, and is checked when it is followed.

export const hintsOf = (channel: string) => ({ table: 'queue', pk: `leads#${channel}` }) as const;

export interface SiblingHint {
  key: string;
  itemId: string;
}

const hintKey = (channel: string, { key, itemId }: SiblingHint): Key => ({
  ...hintsOf(channel),
  sk: `${key}#${itemId}`,
});

export const hintRows = ({ id, content }: Item, channel: Channel, topics: Topics) =>
  hintKeys(content, channel, topics).map((key) => {
    const data: SiblingHint = { key, itemId: id };
    return { key: hintKey(channel.name, data), data };
  });

export async function saveSiblingHints(store: Store, rows: ReturnType<typeof hintRows>): Promise<void> {
  const tx = new Transaction(store);
  for (const { key, data } of rows) {
    tx.overwrite(key, data);
    if (!tx.hasRoom()) await tx.commit();
  }
  await tx.commit();
}

export const deleteSiblingHint = (tx: Transaction, channel: string, hint: SiblingHint): void =>
  tx.delete(hintKey(channel, hint));

export const listSiblingHints = (tx: Transaction, channel: string, key: string) =>
  tx.query<SiblingHint>({ ...hintsOf(channel), ...prefixed(`${key}#`) });

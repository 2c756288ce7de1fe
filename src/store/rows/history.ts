import pMap from 'p-map';
import { passesUntil, prerequisitesOf } from '../../domain/gates/index.ts';
import type { Item } from '../../domain/items/item.ts';
import { FINGERPRINTS_SEARCHED } from '../../domain/sameness/history.ts';
import { hintKeys, soughtKeys, twinKeys } from '../../domain/sameness/keys.ts';
import { type Piece, pieceOf, shortHash } from '../../domain/sameness/piece.ts';
import type { Topics } from '../../domain/sameness/topics.ts';
import { TRAITS_VERSION } from '../../domain/sameness/version.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { type Instant, sortable } from '../../domain/time.ts';
import { type Key, LIMITS, type Range, type Store } from '../engine/port.ts';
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
async function listPieces(tx: Transaction, channel: Channel): Promise<Piece[]> {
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

/** For more items than this, their keys would take longer to look up than the window does to read. */
const MOST_LOOKED_UP = 500;
const LOOK_UPS_AT_ONCE = 16;

/**
 * As much of the history after `since` as bears on `items`, oldest first: the newest pieces, and those that they
 * follow. If there are older pieces than the newest, the items' exact matches among them are read by key.
 */
export async function readHistoryFor(
  tx: Transaction,
  channel: Channel,
  topics: Topics,
  since: Instant,
  items: Item[],
  prerequisites: Item[],
): Promise<Piece[]> {
  const recent = await readRecentPieces(tx, channel, since);
  if (recent.length !== FINGERPRINTS_SEARCHED) return recent.toReversed();
  if (items.length > MOST_LOOKED_UP)
    return tx.query<Piece>({ ...piecesOf(channel.name), from: sortable(Math.max(0, since)) });
  const keys = new Set(items.flatMap((item) => soughtKeys(item, channel, topics)));
  const matches = await pMap(keys, (key) => readLatestByKey(tx, channel.name, key), {
    concurrency: LOOK_UPS_AT_ONCE,
  });
  return inOrder([...recent.toReversed(), ...matches.flat(), ...piecesAmong(prerequisites, channel)]);
}

/** The pieces of those of the items that this channel has published. */
export const piecesAmong = (items: Item[], channel: Channel): Piece[] =>
  items.flatMap((item) =>
    item.channel === channel.name && item.publishedAt !== undefined
      ? pieceOf(item, channel, item.publishedAt)
      : [],
  );

/** Each piece once, oldest first. */
export const inOrder = (pieces: Piece[]): Piece[] =>
  [...new Map(pieces.map((piece) => [piece.id, piece])).values()].sort((a, b) => a.at - b.at);

// Hints find queued items without reading the queue: a publication's siblings, a newcomer's twins, an item's
// followers, and those with a time limit. A hint is only a hint: it is written ahead of its item, so as to take no room
// in a swap's transaction, and is checked when it is followed.

/** The hints under this key are in the order of their items' time limits. */
export const TIME_LIMIT = 'limit';

/** The key of the hints to the items that follow this one. */
export const followersOf = (id: string): string => `follows:${shortHash(id)}`;

export const hintsOf = (channel: string) => ({ table: 'queue', pk: `leads#${channel}` }) as const;

export interface SiblingHint {
  key: string;
  itemId: string;
}

const hintKey = (channel: string, { key, itemId }: SiblingHint): Key => ({
  ...hintsOf(channel),
  sk: `${key}#${itemId}`,
});

export function hintRows(item: Item, channel: Channel, topics: Topics) {
  const limit = passesUntil(item, channel);
  const keys = [
    ...hintKeys(item, channel, topics),
    ...twinKeys(item, channel, topics).own,
    ...prerequisitesOf(item).map(followersOf),
    ...(limit === undefined ? [] : [`${TIME_LIMIT}#${sortable(Math.max(0, limit))}`]),
  ];
  return keys.map((key) => {
    const data: SiblingHint = { key, itemId: item.id };
    return { key: hintKey(channel.name, data), data };
  });
}

export async function saveSiblingHints(store: Store, rows: ReturnType<typeof hintRows>): Promise<void> {
  const tx = new Transaction(store);
  // In the order of their keys, a commit's rows share a few of the database's pages.
  const sorted = rows.toSorted((a, b) => (a.key.sk < b.key.sk ? -1 : 1));
  for (const [index, { key, data }] of sorted.entries()) {
    tx.overwrite(key, data);
    if ((index + 1) % LIMITS.writesPerCommit === 0) await tx.commit();
  }
  await tx.commit();
}

export const deleteSiblingHint = (tx: Transaction, channel: string, hint: SiblingHint): void =>
  tx.delete(hintKey(channel, hint));

export const listSiblingHints = (
  tx: Transaction,
  channel: string,
  key: string,
  part?: Pick<Range, 'limit' | 'descending'>,
) => tx.query<SiblingHint>({ ...hintsOf(channel), ...prefixed(`${key}#`), ...part });

import { lookupKeys } from '../../domain/sameness/keys.ts';
import { pieceOf } from '../../domain/sameness/piece.ts';
import type { Topics } from '../../domain/sameness/topics.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Store } from '../engine/port.ts';
import { Transaction } from '../engine/transaction.ts';
import { placeOfPiece, readStaleAfter, savePiece, saveStaleAfter } from '../rows/history.ts';
import { listPublished } from '../rows/items.ts';

/** About as many as fit in a commit, with their lookup keys. */
const PAGE = 36;

/**
 * Derives a channel's pieces and lookup keys again from its published items, if other traits made them, and gives
 * whether it got to the end. `mayWrite` is asked before each commit. Each commit carries the place reached, and
 * stands only if nothing was published meanwhile.
 */
export async function rederiveHistory(
  store: Store,
  channel: Channel,
  topics: Topics,
  mayWrite: () => Promise<boolean>,
): Promise<boolean> {
  for (;;) {
    const tx = new Transaction(store);
    const after = await readStaleAfter(tx, channel.name);
    if (after === undefined) return true;
    if (!(await mayWrite())) return false;
    const items = await listPublished(tx, channel.name, { after, limit: PAGE });
    let through: string | undefined;
    for (const item of items) {
      const piece = pieceOf(item, channel, item.publishedAt);
      savePiece(tx, channel.name, piece, lookupKeys(item, channel, topics));
      through = placeOfPiece(piece);
      if (!tx.hasRoom()) break;
    }
    saveStaleAfter(tx, channel.name, through);
    await tx.commit();
  }
}

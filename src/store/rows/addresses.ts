import { sha256 } from '../../domain/checksum.ts';
import type { Item } from '../../domain/items/item.ts';
import type { Transaction } from '../engine/transaction.ts';

// Which item each post is, where a post is known only by what it says. Without these rows, an item that repeats
// another's words would find that one's post, and take it for its own.

export const ADDRESSES = { table: 'queue', pk: 'addresses' } as const;

const keyOf = (uri: string) => ({ ...ADDRESSES, sk: sha256(uri) });

/** Only a thread's first post needs one, since the others are known by their parents. */
export function saveAddress(tx: Transaction, { id, posts: [first] = [] }: Item): void {
  if (first) tx.overwrite(keyOf(first.uri), { itemId: id });
}

/** Gives the question "is the post at this address another item's?". */
export const takenFrom =
  (tx: Transaction, { id }: Item) =>
  async (uri: string): Promise<boolean> =>
    ((await tx.get<{ itemId: string }>(keyOf(uri)))?.itemId ?? id) !== id;

import type { Outgoing } from '../destinations/port.ts';
import type { Item } from '../domain/items/item.ts';
import { referredId } from '../domain/items/reference.ts';
import type { Transaction } from '../store/engine/transaction.ts';
import { readItem } from '../store/rows/items.ts';

/** The item as its destination needs it. That is never stored. */
export async function withReferred(tx: Transaction, item: Item): Promise<Outgoing> {
  const id = referredId(item.content);
  return id === undefined ? item : { ...item, referred: await readItem(tx, id) };
}

import type { Item } from '../../domain/items/item.ts';
import { originIdOf } from '../../domain/recurring/origin.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { readUnpublished } from '../../store/rows/items.ts';

/** The return that an evergreen has waiting, in whatever state, given any of its published occurrences. */
export async function waitingReturn(tx: Transaction, item: Item): Promise<Item | undefined> {
  const originId = item.state === 'published' && originIdOf(item);
  return originId ? (await readUnpublished(tx, originId)).find(({ origin }) => origin?.turn) : undefined;
}

/** The items that a change to `named` reaches. This is the one place that says what `all` extends to. */
export async function reachOf(tx: Transaction, named: Item, { all }: { all?: boolean }): Promise<Item[]> {
  const originId = originIdOf(named);
  const others = all && originId ? await readUnpublished(tx, originId) : [];
  return others.length > 0 ? others : [(await waitingReturn(tx, named)) ?? named];
}

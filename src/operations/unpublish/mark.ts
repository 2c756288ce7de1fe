import { type Item, type ItemMove, isUnsent } from '../../domain/items/item.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import type { Work } from '../../runtime/work.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { saveItem } from '../../store/rows/items.ts';
import { waitingReturn } from '../recurring/reach.ts';

/** It stays published, since it did go out: its slot was filled, and the gates still know what it said. */
export function markUnpublished(
  work: Work,
  item: Item,
  unpublished: Item['unpublished'],
  how: Finding,
): Item {
  const { state, seq } = item;
  const marked = { ...item, unpublished, seq: seq + 1 };
  const event = { seq: seq + 1, at: work.now(), by: work.runtime.actor, from: state, to: state, ...how };
  saveItem(work.tx, item, marked, event);
  return marked;
}

/** The return that would send an evergreen again, if it has one. */
export async function returnToStop(tx: Transaction, item: Item): Promise<Item | undefined> {
  const waiting = await waitingReturn(tx, item);
  return waiting && isUnsent(waiting) ? waiting : undefined;
}

export const cancelledWith = ({ id }: Item): ItemMove => ({
  to: 'cancelled',
  ...finding('unpublished', `Cancelled, as ${id} has been unpublished.`, { other: { id } }),
});

export const NEVER_AGAIN = finding(
  'unpublished',
  'It has been unpublished, and is never sent again. Add it anew.',
);

export const isStoppedReturn = ({ origin, setAside }: Item): boolean =>
  origin?.turn !== undefined && setAside?.code === NEVER_AGAIN.code;

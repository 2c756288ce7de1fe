import type { Item } from '../../domain/items/item.ts';
import type { Key } from '../engine/port.ts';
import type { Transaction } from '../engine/transaction.ts';

// A group lists its items, one in each of its channels. Their later occurrences are listed under each of those.

export const membersOf = (group: string) => ({ table: 'queue', pk: `group#${group}` }) as const;

const keyOf = ({ id, group, origin }: Item): Key | undefined =>
  group !== undefined && (origin?.id ?? id) === id ? { ...membersOf(group), sk: id } : undefined;

export function saveMembership(tx: Transaction, before: Item | undefined, after: Item): void {
  if (before?.group === after.group) return;
  const [left, joined] = [before && keyOf(before), keyOf(after)];
  if (left) tx.delete(left);
  if (joined) tx.overwrite(joined, { id: after.id });
}

export const listMemberIds = async (tx: Transaction, group: string): Promise<string[]> =>
  (await tx.query<{ id: string }>(membersOf(group))).map(({ id }) => id);

import type { Item } from '../../domain/items/item.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { listMemberIds } from '../../store/rows/groups.ts';
import { readItem, readUnpublished } from '../../store/rows/items.ts';
import type { Proposal } from '../changes/proposal.ts';
import { recurrenceOf } from '../recurring/recurrences.ts';

/** A group's items, one in each of its channels. */
export async function readMembers(tx: Transaction, group: string): Promise<Item[]> {
  const items = await Promise.all((await listMemberIds(tx, group)).map((id) => readItem(tx, id)));
  return items.filter((item) => item !== undefined);
}

/** The item that has this id, and then the others of its group; or the items of the group that has this name. */
export async function readNamed(tx: Transaction, name: string): Promise<Item[]> {
  const item = await readItem(tx, name);
  if (!item) return readMembers(tx, name);
  const members = item.group === undefined ? [] : await readMembers(tx, item.group);
  return [item, ...members.filter(({ channel }) => channel !== item.channel)];
}

/** For the item of a row that has gained a channel. Its occurrences to come join with it. */
export async function joinGroup(proposal: Proposal, item: Item, group: string): Promise<void> {
  if (item.group === group) return;
  for (const { id } of [item, ...(await readUnpublished(proposal.work.tx, item.id))])
    proposal.annotate(id, { group });
  const recurrence = await recurrenceOf(proposal, item);
  if (recurrence)
    proposal.recurrences.set(recurrence.id, { ...recurrence, pattern: { ...recurrence.pattern, group } });
}

import type { Problem } from '../../domain/errors.ts';
import type { Item } from '../../domain/items/item.ts';
import { finding } from '../../domain/problems/finding.ts';
import { occurrenceId, originIdOf } from '../../domain/recurring/origin.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { readItem } from '../../store/rows/items.ts';

/** An evergreen is one post for each time that it went out, and whoever deletes one may mean them all. */
export async function otherTurnsStillUp(tx: Transaction, item: Item): Promise<Problem[]> {
  const originId = originIdOf(item);
  const ids: string[] = [];
  let each = originId === undefined ? undefined : await readItem(tx, originId);
  for (let turn = 2; originId !== undefined && each; turn++) {
    const isUp = each.state === 'published' && !each.unpublished && originIdOf(each) === originId;
    if (isUp && each.id !== item.id && !each.content.repeat) ids.push(each.id);
    each = await readItem(tx, occurrenceId(originId, turn));
  }
  const words = `It also went out as ${ids.join(', ')}. Each stays up until it is unpublished by its own id.`;
  return ids.length > 0 ? [{ ...finding('still_up', words), itemId: item.id }] : [];
}

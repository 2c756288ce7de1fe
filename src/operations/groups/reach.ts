import type { Problem } from '../../domain/errors.ts';
import { type Item, isUnsent } from '../../domain/items/item.ts';
import { finding } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { reachOf } from '../recurring/reach.ts';
import { couldBeId, requireItem } from '../scope.ts';
import { readNamed } from './members.ts';

/** The items that a name stands for: one, or with `all` or a group's name, one in each channel. `others` are the rest. */
export async function requireNamed(tx: Transaction, name: string, { all }: { all?: boolean }) {
  const found = couldBeId(name) ? await readNamed(tx, name) : [];
  const [first = await requireItem(tx, name), ...rest] = found;
  const isOne = first.id === name && !all;
  const named: [Item, ...Item[]] = isOne ? [first] : [first, ...rest];
  return { named, others: isOne ? rest : [] };
}

export interface Reach {
  all?: boolean;
  /** Set for a change that a published item can take. */
  evenPublished?: boolean;
}

/** The items that a change reaches, in every channel, and a warning of those in its group that it does not. */
export async function reachOfName(tx: Transaction, name: string, reach: Reach) {
  const { named, others } = await requireNamed(tx, name, reach);
  const reached = async (items: Item[]) =>
    (await Promise.all(items.map((item) => reachOf(tx, item, reach)))).flat();
  const items = await reached(named);
  // That one network has had the post is no reason to let the others have it too.
  // With `all`, a rule that has run out is still reached, since a change may give it more times.
  const isLeft = ({ state, content }: Item) =>
    state === 'published' && !reach.evenPublished && !(reach.all && content.repeat);
  const sent = items.every(isLeft) ? [] : items.filter(isLeft);
  const warnings: Problem[] = sent.map(({ id, channel }) => ({
    itemId: id,
    ...finding('already_out', `It has gone out in channel ${channel}, and stays as it is.`),
  }));
  const unchanged = (await reached(others)).filter(isUnsent);
  return { items: items.filter((item) => !sent.includes(item)), unchanged, warnings };
}

export const leftUnchanged = ({ id, channel }: Item): Problem => ({
  itemId: id,
  ...finding(
    'rest_of_group',
    say`The same post in channel ${channel} is unchanged. ${remedy('reach_group')}`,
  ),
});

import type { Item } from '../../domain/items/item.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listItems } from '../../store/rows/items.ts';
import { countIn, readTally } from '../../store/rows/queue/tally.ts';
import { about, ITEMS_NAMED, items, type Need } from './need.ts';

/** Of a longer list, this many are read from each end. */
const READ = 100;

/** Whoever holds an item or marks it as a draft knows of it. */
const isOnPurpose = ({ setAside }: Item) => setAside?.code === 'held' || setAside?.code === 'draft';

/** The items that a gate or a missed slot has held, by name, and then a count of all others that are held. */
export async function heldNeeds({ store }: Runtime, { name }: Channel): Promise<Need[]> {
  const tx = new Transaction(store, { readOnly: true });
  const first = await listItems(tx, name, 'held', READ);
  const isCut = first.length === READ;
  const both = isCut ? [...first, ...(await listItems(tx, name, 'held', READ, true))] : first;
  const read = [...new Map(both.map((item) => [item.id, item])).values()];
  const tally = isCut && (await readTally(store, name));
  const surprises = read.filter((item) => !isOnPurpose(item));
  const named = surprises.slice(0, ITEMS_NAMED).map(needOf);
  const count = (tally ? countIn(tally, 'held#') : read.length) - named.length;
  if (count === 0) return named;
  const words = say`${named.length > 0 ? 'Also held' : 'Held'}: ${items(count)}. ${remedy('mend_set_aside')}`;
  const urgency = surprises.length > named.length ? 'soon' : 'whenever';
  return [...named, { code: 'more_held', urgency, count, ...words }];
}

function needOf(item: Item): Need {
  const { id, setAside, placement } = item;
  if (setAside?.code === 'pin_missed') {
    const words = say`It is held. ${setAside} ${remedy('pin_again', id)}`;
    return { code: 'pin_missed', urgency: 'soon', at: placement.at, ...about(item), ...words };
  }
  const words = say`It is held. ${setAside ?? ''} ${remedy('release', id)}`;
  return {
    code: 'held',
    urgency: 'soon',
    check: setAside?.check,
    other: setAside?.other,
    ...about(item),
    ...words,
  };
}

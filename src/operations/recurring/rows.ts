import pMap from 'p-map';
import type { Item, ItemMove } from '../../domain/items/item.ts';
import { findingIn } from '../../domain/problems/finding.ts';
import { originIdOf } from '../../domain/recurring/origin.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { readItem } from '../../store/rows/items.ts';
import type { Proposal } from '../changes/proposal.ts';
import { makeEvergreen } from './make-evergreen.ts';
import { waitingReturn } from './reach.ts';

// A row stands for all of an item's occurrences, and the first of them remembers it. So an import sees the first as
// unsent for as long as more are to come, and what it then does to the first is done to those.

const READS_AT_ONCE = 32;

/** The item as its row sees it. It is never stored. */
export async function asItsRowSees(tx: Transaction, item: Item): Promise<Item> {
  const coming = originIdOf(item) === item.id && (await waitingReturn(tx, item));
  if (!coming) return item;
  const { state, setAside, content, images, quotes, approved } = coming;
  return {
    ...item,
    state: state === 'claimed' ? 'queued' : state,
    setAside,
    content,
    images,
    quotes,
    approved,
  };
}

/** The same for a list, in which the first occurrence takes the place of the later ones. */
export async function asRowsSee(tx: Transaction, items: Item[]): Promise<Item[]> {
  const once = items.filter((item) => !originIdOf(item));
  const originIds = new Set(items.flatMap((item) => originIdOf(item) ?? []));
  const seeFirst = async (id: string) => {
    const first = await readItem(tx, id);
    return first ? asItsRowSees(tx, first) : [];
  };
  return once.concat((await pMap(originIds, seeFirst, { concurrency: READS_AT_ONCE })).flat());
}

/** Sees to what follows from an item that a row has just given its form. It gives the item back. */
export async function withOccurrences(proposal: Proposal, item: Item): Promise<Item> {
  if (item.state === 'published' && item.content.evergreen) await makeEvergreen(proposal, item, item);
  return item;
}

/** Makes a change that a row asks of its item. */
export async function moveByRow(proposal: Proposal, seen: Item, move: ItemMove): Promise<Item> {
  const { tx } = proposal.work;
  const first = (await readItem(tx, seen.id)) ?? seen;
  if (first.state !== 'published') return withOccurrences(proposal, await proposal.move(first, move));
  const { importedAs, row, placement: _, publishedAt: __, ...says } = move.set ?? {};
  if (importedAs) proposal.annotate(first.id, { importedAs, row });
  const coming = await waitingReturn(tx, first);
  if (coming) return proposal.move(coming, { ...findingIn(move), to: move.to, set: says });
  const made = await makeEvergreen(proposal, first, { ...first, ...says });
  return 'code' in made ? first : made;
}

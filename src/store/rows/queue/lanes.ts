import { byPlace, type Item } from '../../../domain/items/item.ts';
import type { Draw } from '../../../domain/slot-run/ledger.ts';
import { END, prefixed, type Transaction } from '../../engine/transaction.ts';
import { itemKey, listing, listingKeyOf, partOf, placeOfLabel, placeOfLane } from '../items.ts';

interface Walk extends Pick<Draw, 'lane' | 'since' | 'dueBy'> {
  channel: string;
  /** Which of the lane's parts to walk. It is asked of the first item of each. */
  takes?(head: Item): boolean;
  /** How long a part's items rest, which puts their turns that much after the times in their keys. */
  restOf?(head: Item): number;
}

/** A lane's items in their order. It reads the head of each part, and then only as far as the caller goes. */
export async function* walkLane(tx: Transaction, walk: Walk): AsyncGenerator<Item> {
  const heads = (await readHeads(tx, walk)).filter((head) => walk.takes?.(head) ?? true);
  const nextOf = async (part: AsyncGenerator<Item, undefined>) => {
    const { value: item } = await part.next();
    return item ? [{ item, part }] : [];
  };
  const waiting = (await Promise.all(heads.map((head) => nextOf(walkPart(tx, walk, head))))).flat();
  for (;;) {
    const first = waiting.sort((a, b) => byPlace(a.item, b.item)).shift();
    if (!first) return;
    yield first.item;
    waiting.push(...(await nextOf(first.part)));
  }
}

async function readHeads(tx: Transaction, { channel, lane }: Walk): Promise<Item[]> {
  const heads: Item[] = [];
  for (let { from, to } = prefixed(placeOfLane(lane)); ; ) {
    const [head] = await tx.query<Item>({ ...listing(channel), from, to, limit: 1 }, itemKey);
    if (!head) return heads;
    heads.push(head);
    from = partOf(head) + END;
  }
}

/** The first page is small, since the first item usually serves. */
async function* walkPart(tx: Transaction, walk: Walk, head: Item): AsyncGenerator<Item, undefined> {
  const [part, place] = [partOf(head), listingKeyOf(head)];
  const to = placeOfLabel(part, walk.dueBy && Math.max(0, walk.dueBy - (walk.restOf?.(head) ?? 0))) + END;
  let from = placeOfLabel(part, walk.since);
  if (place > to) return;
  if (place >= from) {
    yield head;
    from = `${place}\u0001`;
  }
  for (let limit = 2; ; limit = 50) {
    const page = await tx.query<Item>({ ...listing(walk.channel), from, to, limit }, itemKey);
    yield* page;
    const last = page[limit - 1];
    if (!last) return;
    from = `${listingKeyOf(last)}\u0001`;
  }
}

import pMap from 'p-map';
import * as z from 'zod';
import type { Item } from '../../domain/items/item.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readItem } from '../../store/rows/items.ts';
import { query } from '../operation.ts';

const MAX_IDS = 1000;
const READ_AT_ONCE = 16;
const LONGEST = 400;

/** Enough to know each item by. Slots and trails name items only by their ids. */
export const headlines = query(
  z.strictObject({ ids: z.array(z.string()).max(MAX_IDS) }),
  async ({ store }, { ids }) => {
    const tx = new Transaction(store);
    const found = await pMap(new Set(ids), (id) => readItem(tx, id), { concurrency: READ_AT_ONCE });
    return { items: found.filter((item) => item !== undefined).map(headlineView) };
  },
);

function headlineView({ id, state, content: { title, text, images } }: Item) {
  const whole = title ?? (text || images?.[0]?.alt || '');
  // Half of a character is not valid Unicode.
  const headline = whole.length > LONGEST ? `${whole.slice(0, LONGEST).replace(/\p{Cs}$/u, '')}…` : whole;
  return { id, state, headline };
}

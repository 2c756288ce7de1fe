import pMap from 'p-map';
import * as z from 'zod';
import { headlineOf, shortened } from '../../domain/items/headline.ts';
import { ITEM_STATES, type Item } from '../../domain/items/item.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readItem } from '../../store/rows/items.ts';
import { defineOperation } from '../operation.ts';

const MAX_IDS = 1000;
const READ_AT_ONCE = 16;

/** For the console, since slots and trails name items only by their ids. */
export const headlines = defineOperation(
  {
    name: 'headlines',
    summary: "Give each item's title, or the start of its text.",
    details: 'An id that is not known is left out.',
    scope: 'read',
    faces: ['http'],
    input: { ids: z.array(z.string()).max(MAX_IDS) },
    output: {
      items: z.array(z.object({ id: z.string(), state: z.enum(ITEM_STATES), headline: z.string() })),
    },
  },
  async ({ store }, { ids }) => {
    const tx = new Transaction(store);
    const found = await pMap(new Set(ids), (id) => readItem(tx, id), { concurrency: READ_AT_ONCE });
    return { items: found.filter((item) => item !== undefined).map(headlineView) };
  },
);

const headlineView = ({ id, state, content }: Item) => ({
  id,
  state,
  headline: shortened(headlineOf(content)),
});

import * as z from 'zod';
import { ITEM_STATES, type Item, type ItemState } from '../../domain/items/item.ts';
import { postsOf } from '../../domain/items/post.ts';
import { plan } from '../../domain/planning/planner.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listItems } from '../../store/rows/items.ts';
import { defineOperation } from '../operation.ts';
import { channelFilter, channelsIn } from '../scope.ts';
import { type ItemView, itemSchema, itemView } from '../views.ts';
import { readOutlook } from './outlook.ts';

const LISTED_IN_ORDER: ItemState[] = ['claimed', 'queued', 'held', 'expired', 'cancelled', 'published'];

export const queue = defineOperation(
  {
    name: 'queue',
    summary: 'List items in every state: first what is coming, in the order that it will go out.',
    details:
      '"predictedAt" is when an item will really go; "plannedFor" is only its label. Ask for state "published" to see what has been said.',
    scope: 'read',
    input: {
      channel: channelFilter,
      state: z.array(z.enum(ITEM_STATES)).optional().describe('Only these.'),
      search: z.string().optional().describe('Only items whose id, title or text holds this, in any case.'),
      approved: z.boolean().optional().describe('Only items that are approved, or only those that are not.'),
    },
    output: { items: z.array(itemSchema) },
    paged: 'items',
  },
  async (runtime, { channel: name, state: states = ITEM_STATES, search = '', approved }) => {
    const sought = folded(search);
    const isWanted = (item: Item) =>
      (approved === undefined || approved === Boolean(item.approved)) &&
      (!sought || wordsOf(item).includes(sought));
    const lists: ItemView[][] = [];
    const now = runtime.clock.now();
    for (const channel of await channelsIn(runtime, name)) {
      const tx = new Transaction(runtime.store, { readOnly: true });
      const snapshot = await readOutlook(runtime, channel, now, tx);
      const expected = await plan(snapshot, now);
      for (const state of LISTED_IN_ORDER.filter((state) => states.includes(state))) {
        const items = state === 'queued' ? snapshot.items : await listItems(tx, channel.name, state);
        const turn = ({ id }: { id: string }) => expected.predictions.get(id)?.at ?? Number.MAX_SAFE_INTEGER;
        const views = items
          .filter((item) => item.state === state && isWanted(item))
          .map((item) => itemView(item, runtime, expected));
        lists.push(views.sort((a, b) => turn(a) - turn(b)));
      }
    }
    return { items: lists.flat() };
  },
);

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

const wordsOf = ({ id, content }: Item): string =>
  folded([id, content.title, ...postsOf(content).map(({ text }) => text)].join('\n'));

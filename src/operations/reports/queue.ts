import * as z from 'zod';
import { ITEM_STATES, type ItemState } from '../../domain/items/item.ts';
import { plan } from '../../domain/planning/planner.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listItems } from '../../store/rows/items.ts';
import { query } from '../operation.ts';
import { channelFilter, channelsIn } from '../scope.ts';
import { type ItemView, itemView } from '../views.ts';
import { readOutlook } from './outlook.ts';

const LISTED_IN_ORDER: ItemState[] = ['claimed', 'queued', 'held', 'expired', 'cancelled', 'published'];

/** Items in every state: first what is coming, in the order it will go out. */
export const queue = query(
  z.strictObject({ channel: channelFilter, state: z.array(z.enum(ITEM_STATES)).optional() }),
  async (runtime, { channel: name, state: states = ITEM_STATES }) => {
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
          .filter((item) => item.state === state)
          .map((item) => itemView(item, runtime.settings, expected));
        lists.push(views.sort((a, b) => turn(a) - turn(b)));
      }
    }
    return { items: lists.flat() };
  },
);

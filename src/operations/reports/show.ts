import * as z from 'zod';
import { isPending } from '../../domain/items/item.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { countedItemSchema, countedViewer } from '../engagement/views.ts';
import { defineOperation } from '../operation.ts';
import { unmadeOccurrence } from '../recurring/unmade.ts';
import { requireItem } from '../scope.ts';
import { planWith } from './outlook.ts';

export const show = defineOperation(
  {
    name: 'show',
    summary: 'Show one item whole, and when it will go out.',
    scope: 'read',
    input: { id: z.string() },
    output: { item: countedItemSchema },
  },
  async (runtime, { id }) => {
    const tx = new Transaction(runtime.store);
    const item = (await unmadeOccurrence(runtime, tx, id))?.item ?? (await requireItem(tx, id));
    const plan = isPending(item) ? await planWith(runtime, item) : undefined;
    const viewOf = await countedViewer(runtime, item.channel, [item], plan);
    return { item: viewOf(item) };
  },
);

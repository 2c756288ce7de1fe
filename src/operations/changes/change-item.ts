import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import type { Item, ItemMove } from '../../domain/items/item.ts';
import type { Finding } from '../../domain/problems/finding.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { Work } from '../../runtime/work.ts';
import { channelNamed } from '../../settings/schema.ts';
import { requireItem } from '../scope.ts';
import { itemSchema, problemsSchema } from '../views.ts';
import { inBatch } from './batch.ts';
import type { Proposal } from './proposal.ts';

export interface Changing {
  item: Item;
  proposal: Proposal;
  work: Work;
}

export const refusal = (item: Item, ...faults: Finding[]) =>
  new Failure(
    'refused',
    faults.map((fault) => ({ itemId: item.id, ...fault })),
  );

/** The answer of every operation that changes one item. */
export const changedShape = {
  changed: z.boolean().describe('False if it was already as asked.'),
  item: itemSchema,
  warnings: problemsSchema,
};

/** Reviews and writes one change to one item. `decide` returns nothing if the item is already as asked. */
export const changeItem = (
  runtime: Runtime,
  { id, force }: { id: string; force?: boolean },
  decide: (changing: Changing) => ItemMove | undefined | Promise<ItemMove | undefined>,
) =>
  inBatch(runtime, async (batch) => {
    const { work } = batch;
    const item = await requireItem(work.tx, id);
    const proposal = await batch.proposalFor(channelNamed(runtime.settings, item.channel));
    const move = await decide({ item, proposal, work });
    if (move) await proposal.move(item, move);
    const warnings = await batch.submit({ force });
    return { changed: Boolean(move), item: batch.view(item), warnings };
  });

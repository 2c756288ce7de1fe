import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import type { Item, ItemMove } from '../../domain/items/item.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { field, fieldAt, say } from '../../domain/problems/sentence.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { Work } from '../../runtime/work.ts';
import { channelNamed } from '../../settings/schema.ts';
import { requireItem } from '../scope.ts';
import { type ItemView, itemSchema, problemsSchema } from '../views.ts';
import { inBatch } from './batch.ts';
import { movedSchema } from './moved.ts';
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
  moved: movedSchema,
  warnings: problemsSchema,
};

/** The input of an operation that can change several items at once. */
export const idsShape = {
  id: z.string().optional(),
  ids: z.array(z.string()).min(1).optional().describe('In place of "id": several items, all or none.'),
};

/** Its answer. */
export const severalChangedShape = {
  ...changedShape,
  items: z.array(itemSchema).optional().describe('Given "ids": all of them. "item" is then the first.'),
};

/** It gives nothing if the item is already as asked, and throws a `refusal` if it cannot be. */
type Decide = (changing: Changing) => ItemMove | undefined | Promise<ItemMove | undefined>;

/** Reviews and writes one change to the item `id`, or to each of `ids`. If one is refused, all are. */
export function changeItems(
  runtime: Runtime,
  { id, ids, force }: { id?: string; ids?: string[]; force?: boolean },
  decide: Decide,
) {
  if ((id === undefined) === (ids === undefined)) {
    throw new Failure('usage', [
      finding('bad_argument', say`Give either ${field('id')} or ${fieldAt(['ids'])}.`),
    ]);
  }
  return inBatch(runtime, async (batch) => {
    const found: Item[] = [];
    let changed = false;
    for (const each of new Set(ids ?? [id ?? ''])) {
      try {
        const item = await requireItem(batch.work.tx, each);
        const proposal = await batch.proposalFor(channelNamed(runtime.settings, item.channel));
        const move = await decide({ item, proposal, work: batch.work });
        if (move) await proposal.move(item, move);
        changed ||= move !== undefined;
        found.push(item);
      } catch (error) {
        // One answer lists what is wrong with each of them.
        if (!(ids && error instanceof Failure && error.kind === 'refused')) throw error;
        for (const problem of error.problems) batch.refuse(problem);
      }
    }
    const warnings = await batch.submit({ force });
    // With none found, the batch has been refused.
    const items = found.map((item) => batch.view(item)) as [ItemView, ...ItemView[]];
    return { changed, item: items[0], ...(ids && { items }), moved: batch.moved(), warnings };
  });
}

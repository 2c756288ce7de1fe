import * as z from 'zod';
import { Failure, type Problem } from '../../domain/errors.ts';
import type { Item, ItemMove } from '../../domain/items/item.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { field, fieldAt, say } from '../../domain/problems/sentence.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { Work } from '../../runtime/work.ts';
import { channelNamed } from '../../settings/schema.ts';
import { leftUnchanged, type Reach, reachOfName } from '../groups/reach.ts';
import { makeEarly, unmadeOccurrence } from '../recurring/unmade.ts';
import { noteOthers, reachWholes, type Whole } from '../recurring/whole.ts';
import { type ItemView, itemSchema, problemsSchema } from '../views.ts';
import { type Batch, inBatch } from './batch.ts';
import { movedSchema } from './moved.ts';
import type { Proposal } from './proposal.ts';

export interface Changing {
  item: Item;
  /** All the items that its name reaches. */
  reached: Item[];
  proposal: Proposal;
  work: Work;
}

export const refusal = (item: Item, ...faults: Finding[]) =>
  new Failure(
    'refused',
    faults.map((fault) => ({ itemId: item.id, ...fault })),
  );

/** The input of an operation that can change several items at once. */
export const idsShape = {
  id: z.string().optional(),
  ids: z.array(z.string()).min(1).optional().describe('In place of "id": several items, all or none.'),
  all: z.boolean().default(false).describe('Also its other channels and occurrences.'),
};

/** Its answer. */
export const severalChangedShape = {
  changed: z.boolean().describe('False if it was already as asked.'),
  item: itemSchema,
  moved: movedSchema,
  warnings: problemsSchema,
  items: z
    .array(itemSchema)
    .optional()
    .describe('Given "ids", "all" or a group: all of them. "item" is then the first.'),
};

/**
 * It gives nothing if the item is already as asked, and throws a `refusal` if it cannot be. If it proposes something
 * else in place of a move, it gives the item to answer with.
 */
type Decision = ItemMove | { instead: Item } | undefined;

type Decide = (changing: Changing) => Decision | Promise<Decision>;

/** The name may be that of an occurrence which lies too far ahead to be an item yet. */
async function itemsNamed(batch: Batch, name: string, reach: Reach) {
  const { runtime, tx } = batch.work;
  const unmade = await unmadeOccurrence(runtime, tx, name);
  if (unmade && !reach.all) return { items: [await makeEarly(batch, unmade)], unchanged: [], warnings: [] };
  return reachOfName(tx, unmade?.recurrence.id ?? name, reach);
}

/**
 * Reviews and writes one change to the item `id`, or to each of `ids`. If one is refused, all are. `whole` says what
 * the change means for all of a recurring item.
 */
export function changeItems(
  runtime: Runtime,
  { id, ids, force, ...reach }: Reach & { id?: string; ids?: string[]; force?: boolean },
  decide: Decide,
  whole?: Whole,
) {
  if ((id === undefined) === (ids === undefined)) {
    throw new Failure('usage', [
      finding('bad_argument', say`Give either ${field('id')} or ${fieldAt(['ids'])}.`),
    ]);
  }
  return inBatch(runtime, async (batch) => {
    const { work } = batch;
    const found = new Map<string, Item>();
    const unreached = new Map<string, Item>();
    const notes: Problem[] = [];
    let changed = false;
    for (const each of new Set(ids ?? [id ?? ''])) {
      try {
        const { items, unchanged, warnings } = await itemsNamed(batch, each, reach);
        const reached = whole && reach.all ? await reachWholes(batch, items, whole, each) : items;
        if (reached.length === 0 && items[0]) found.set(items[0].id, items[0]);
        notes.push(...warnings);
        for (const item of unchanged) unreached.set(item.id, item);
        for (const item of reached) {
          if (found.has(item.id)) continue;
          const proposal = await batch.proposalFor(channelNamed(runtime.settings, item.channel));
          if (whole && !reach.all) noteOthers(proposal, item);
          const decision = await decide({ item, reached, proposal, work });
          const answer =
            decision && ('instead' in decision ? decision.instead : await proposal.move(item, decision));
          changed ||= answer !== undefined;
          found.set(item.id, answer ?? item);
        }
      } catch (error) {
        // One answer lists what is wrong with each of them.
        if (!(ids && error instanceof Failure && error.kind === 'refused')) throw error;
        for (const problem of error.problems) batch.refuse(problem);
      }
    }
    changed ||= [...batch.proposals.values()].some(({ recurrences }) => recurrences.size > 0);
    // It is false, and not missing, where the operation offers it.
    const forgotten =
      changed && reach.all === false ? [...unreached.values()].filter(({ id }) => !found.has(id)) : [];
    const warnings = [...(await batch.submit({ force })), ...notes, ...forgotten.map(leftUnchanged)];
    // With none found, the batch has been refused.
    const items = [...found.values()].map((item) => batch.view(item)) as [ItemView, ...ItemView[]];
    return {
      changed,
      item: items[0],
      ...((ids || reach.all || items.length > 1) && { items }),
      moved: batch.moved(),
      warnings,
    };
  });
}

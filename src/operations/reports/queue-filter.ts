import * as z from 'zod';
import { type Item, laneOf } from '../../domain/items/item.ts';
import { postsOf } from '../../domain/items/post.ts';
import { categoryKey } from '../../domain/schedule/categories.ts';
import { normalized } from '../../domain/text/normalized.ts';
import { itemSchema } from '../views.ts';

export const filterShape = {
  search: z.string().optional().describe('Only items whose id, title or text holds this, in any case.'),
  lane: itemSchema.shape.lane.optional().describe('Only the items of this lane.'),
  category: z.string().optional().describe('Only the items of this category.'),
  group: z.string().optional().describe('Only the items of this cross-post.'),
  approved: z.boolean().optional().describe('Only items that are approved, or only those that are not.'),
};

/** Nothing, if every item is wanted. */
export function filterOf({
  search = '',
  lane,
  category,
  group,
  approved,
}: z.output<z.ZodObject<typeof filterShape>>) {
  const sought = folded(search);
  if (!sought && [lane, category, group, approved].every((value) => value === undefined)) return undefined;
  return (item: Item) =>
    (approved === undefined || approved === Boolean(item.approved)) &&
    (lane === undefined || lane === laneOf(item.placement)) &&
    (category === undefined || categoryKey(category) === categoryKey(item.content.category ?? '')) &&
    (group === undefined || group === item.group) &&
    (!sought || wordsOf(item).includes(sought));
}

const folded = (text: string): string => normalized(text, 'NFKC').toLowerCase();

const wordsOf = ({ id, content }: Item): string =>
  folded([id, content.title, ...postsOf(content).map(({ text }) => text)].join('\n'));

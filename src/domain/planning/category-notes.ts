import type { Problem } from '../errors.ts';
import type { Item } from '../items/item.ts';
import { finding } from '../problems/finding.ts';
import { field, say } from '../problems/sentence.ts';
import { categoriesOf, slotCategoryOf } from '../schedule/categories.ts';
import type { Channel } from '../schedule/channel.ts';
import { nearest } from '../text/spelling.ts';

/** Warnings of items that no slot will take, and of a category that looks like a slip for one that has slots. */
export function categoryNotes(items: Item[], channel: Channel): Problem[] {
  const categories = categoriesOf(channel);
  const named = categories.flatMap((category) => category ?? []);
  const plain = items.filter((item) => item.placement.at === undefined && !slotCategoryOf(item, channel));
  if (plain.length > 0 && categories.length === 0) {
    const words = say`Channel ${channel.name} has no slots, so only items pinned with ${field('at')} go out.`;
    return [finding('no_slots', words)];
  }
  const firsts = new Map(plain.toReversed().map(({ id, content }) => [content.category, id]));
  const notes: Problem[] = [...firsts].flatMap(([category, itemId]) => {
    const meant = category && nearest(category, named);
    const words = say`${field('category')} is "${category ?? ''}", which has no slots. Did you mean "${meant ?? ''}"?`;
    return meant ? { ...finding('category_misspelt', words), itemId } : [];
  });
  const [stranded, ...more] = plain.filter(({ placement }) => !placement.reserve);
  if (!stranded || categories.includes(undefined)) return notes;
  const which = more.length > 0 ? `this item, or ${more.length} more` : 'this item';
  const words = say`Every slot of ${channel.name} has a category, so none will take ${which}. Give a ${field('category')} (${named.join(', ')}), or add a slot that has none.`;
  return [...notes, { ...finding('no_slots', words), itemId: stranded.id }];
}

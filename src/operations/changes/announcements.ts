import { type Item, isArticle } from '../../domain/items/item.ts';
import { isBeyond, plan, predictedAt } from '../../domain/planning/planner.ts';
import type { Review } from '../../domain/planning/review.ts';
import { sideEffectsOf } from '../../domain/planning/side-effects.ts';
import type { Work } from '../../runtime/work.ts';
import { FIRST_DEPTH, readerOf } from '../reports/outlook.ts';

export type Effects = Pick<Review, 'moved' | 'mayMoveMore' | 'warnings'>;

/**
 * What a change that moves articles does in the other channels, where posts wait to announce them. `reviews` are by
 * channel, and the change has yet to be written.
 */
export async function effectsOnAnnouncements(
  work: Work,
  reviews: ReadonlyMap<string, Review>,
  changed: Item[],
): Promise<Effects[]> {
  const { runtime } = work;
  const now = work.now();
  const moved = [...reviews.values()].flatMap((review) => review.moved.map(({ item }) => item));
  // Nothing can be waiting yet for an article that is new.
  const articles = [...changed.filter(({ seq }) => seq > 1), ...moved].filter(({ content }) =>
    isArticle(content),
  );
  if (articles.length === 0) return [];
  const byId = new Map(articles.map((item) => [item.id, item]));

  function afterChange(awaited: Item): Item {
    const item = byId.get(awaited.id);
    const expected = item && reviews.get(item.channel)?.plan;
    return expected ? { ...item, publishedAt: item.publishedAt ?? predictedAt(expected, item) } : awaited;
  }

  const effects: Effects[] = [];
  for (const channel of runtime.settings.channels.values()) {
    if (reviews.has(channel.name)) continue;
    const before = await readerOf(runtime, channel, now)({ depth: FIRST_DEPTH });
    if (!before.prerequisites.some(({ id }) => byId.has(id))) continue;
    const after = { ...before, prerequisites: before.prerequisites.map(afterChange) };
    const earlier = await plan(before, now, { reach: FIRST_DEPTH });
    const expected = await plan(after, now, { reach: FIRST_DEPTH });
    const mayMoveMore = before.unread.length > 0 || before.items.some((item) => isBeyond(expected, item));
    effects.push({ ...sideEffectsOf(before.items, channel, earlier, expected, false), mayMoveMore });
  }
  return effects;
}

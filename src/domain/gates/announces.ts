import type { Item } from '../items/item.ts';
import { field, say, technical } from '../problems/sentence.ts';
import { type Instant, SECOND } from '../time.ts';
import { type Gate, refuse, wait } from './gate.ts';

/** Counted in whole seconds, so that two channels' slots in the same second do not race. */
export const isOutBefore = ({ publishedAt }: Item, now: Instant): boolean =>
  publishedAt !== undefined && Math.floor(publishedAt / SECOND) < Math.floor(now / SECOND);

/** A post that announces an article waits for it, in whatever channel the article is. */
export const announces: Gate = {
  name: 'announces',
  title: 'waiting for an article',
  follows: ({ content }) => content.announces,
  mayWait: ({ content }) => content.announces !== undefined,
  check({ id, content: { announces: named } }, { items, now }) {
    if (named === undefined) return undefined;
    const article = items.get(named);
    if (!article || named === id) {
      const words = say`${field('announces')} names ${named}, which is no other item. Import that first.`;
      return refuse('unknown_article', words);
    }
    if (isOutBefore(article, now)) return undefined;
    return wait(
      'awaits_article',
      say`It announces ${technical(named, 'an article')}, which is ${article.state} and has not gone out.`,
      {
        other: { id: named, state: article.state },
      },
    );
  },
};

import { field, say } from '../problems/sentence.ts';
import { SECOND } from '../time.ts';
import { type Gate, refuse, wait } from './gate.ts';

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
    // Counted in whole seconds, so that two channels' slots in the same second do not race.
    const second = (at: number) => Math.floor(at / SECOND);
    if (article.publishedAt !== undefined && second(article.publishedAt) < second(now)) return undefined;
    return wait('awaits_article', `It announces ${named}, which is ${article.state} and has not gone out.`, {
      other: { id: named, state: article.state },
    });
  },
};

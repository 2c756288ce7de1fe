import { isArticle } from '../items/item.ts';
import { postsOf } from '../items/post.ts';
import { canonicalUrl, isWebUrl } from '../text/canonical-url.ts';
import { findLinks } from '../text/links.ts';
import { type Gate, refuse } from './gate.ts';

/** A post about a source must link to it, and without its scheme a URL is not a link. */
export const sourceUrl: Gate = {
  name: 'source-url',
  title: 'missing a link to the source',
  check({ content }, { channel }) {
    const { source } = content;
    if (!source) return undefined;
    if (!isWebUrl(source.url))
      return refuse(
        'source_not_url',
        `The source's URL, ${source.url}, must begin with https:// or http://.`,
        { field: 'source.url' },
      );
    if (isArticle(content) && channel.rules.publishes === 'articles') return undefined;
    const wanted = canonicalUrl(source.url);
    if (
      postsOf(content)
        .flatMap(({ text }) => findLinks(text))
        .some(({ url }) => canonicalUrl(url) === wanted)
    )
      return undefined;
    return refuse(
      'source_not_linked',
      `The text does not link to its source. Write ${source.url} in it, with the scheme.`,
      { field: 'text' },
    );
  },
};

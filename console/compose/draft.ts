import type { Post } from '../../src/domain/items/post.ts';
import type { Source } from '../../src/domain/items/source.ts';
import type { Item } from '../data/api.ts';

/** What the form shows. A post keeps its card and its quote, though the form has no field for them. */
export interface Draft {
  posts: Post[];
  title: string;
  source: Source;
  allowRepeat: string;
}

export const BLANK: Draft = {
  posts: [{ text: '' }],
  title: '',
  source: { url: '', evidence: 'page-meta' },
  allowRepeat: '',
};

export const draftOf = ({
  text,
  images,
  card,
  quote,
  thread = [],
  title,
  source,
  allowRepeat,
}: Item): Draft => ({
  posts: [{ text, images, card, quote }, ...thread],
  title: title ?? '',
  source: source ?? BLANK.source,
  allowRepeat: allowRepeat ?? '',
});

export const isBlank = ({ posts }: Draft): boolean =>
  posts.every(({ text, images }) => !text.trim() && !images?.length);

/** The fields of a row. A null leaves one out of a new item, and removes it from an old one. */
export function fieldsOf({
  posts: [first, ...thread],
  title,
  source,
  allowRepeat,
}: Draft): Record<string, unknown> {
  return {
    text: first?.text ?? '',
    images: first?.images?.length ? first.images : null,
    thread: thread.length > 0 ? thread : null,
    title: title.trim() || null,
    source: source.url.trim() ? source : null,
    allowRepeat: allowRepeat.trim() || null,
  };
}

/** An edit names only what was changed, so every other field stays as it is, whoever wrote it and when. */
export function changesTo(original: Draft, draft: Draft): Record<string, unknown> {
  const before = fieldsOf(original);
  const changed = ([name, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(before[name]);
  return Object.fromEntries(Object.entries(fieldsOf(draft)).filter(changed));
}

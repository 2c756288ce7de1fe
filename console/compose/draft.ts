import type { Post } from '../../src/domain/items/post.ts';
import { picturesOf } from '../../src/domain/items/video.ts';
import type { Item } from '../data/api.ts';
import { wallClock } from '../text/time.ts';

/** A post of the thread. Its key stays with it when others are added or removed, so an upload can find it. */
export interface Part extends Post {
  key: string;
  /** Of a cross-post: what it says in the channels where that differs. */
  texts?: { channel: string; text: string }[];
}

/** The fields of a row that the form has, besides its posts. */
const OPTIONS = [
  'title',
  'summary',
  'tags',
  'langs',
  'labels',
  'replies',
  'spoiler',
  'visibility',
  'replyTo',
  'repost',
  'series',
  'sequel_to',
  'relation',
  'announces',
  'topic',
  'source',
  'allowRepeat',
  'category',
  'expiresAt',
  'evergreen',
  'repeat',
] as const;

export type OptionName = (typeof OPTIONS)[number];

/** A list that is typed is kept as typed, with its commas. The server splits it. */
export type Options = Partial<
  Pick<Item, Exclude<OptionName, 'tags' | 'langs'>> & Record<'tags' | 'langs', string>
>;

/** What the form shows. It is kept in the browser, so it holds nothing that JSON cannot. */
export interface Draft extends Options {
  posts: [Part, ...Part[]];
}

/** Of the same form as the ids that the server makes. */
export const randomId = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, '0')).join(
    '',
  );

export function draftOf(item: Item, zone: string): Draft {
  const { id, text, images, video, card, quote, thread = [], tags, langs, expiresAt, evergreen } = item;
  return {
    ...Object.fromEntries(OPTIONS.map((name) => [name, item[name]])),
    posts: [
      { key: id, text, images, video, card, quote },
      ...thread.map((post, index) => ({ ...post, key: `${id} ${index}` })),
    ],
    tags: tags?.join(', '),
    langs: langs?.join(', '),
    expiresAt: expiresAt && wallClock(expiresAt, zone),
    evergreen:
      typeof evergreen === 'object'
        ? { ...evergreen, until: evergreen.until && wallClock(evergreen.until, zone) }
        : evergreen,
  };
}

export const isBlank = ({ posts, repost }: Draft): boolean =>
  !repost && posts.every((part) => !part.text.trim() && picturesOf(part).length === 0 && !part.quote);

export const changePart = (draft: Draft, key: string, change: (part: Part) => Part): Draft => ({
  ...draft,
  posts: draft.posts.map((part) => (part.key === key ? change(part) : part)) as Draft['posts'],
});

const orNull = (value: unknown) =>
  (typeof value === 'string' ? value.trim() === '' : Array.isArray(value) && value.length === 0)
    ? null
    : (value ?? null);

const postOf = ({ text, images, video, card, quote }: Post) =>
  ({
    text,
    images: orNull(images),
    video: orNull(video),
    card: orNull(card),
    quote: orNull(quote),
  }) satisfies Record<keyof Post, unknown>;

/** The fields of a row. A null leaves one out of a new item, and removes it from an old one. */
export function fieldsOf(draft: Draft): Record<string, unknown> {
  const {
    posts: [first, ...thread],
    source,
    replies,
  } = draft;
  return {
    ...Object.fromEntries(OPTIONS.map((name) => [name, orNull(draft[name])])),
    ...postOf(first),
    thread: orNull(thread.map(postOf)),
    source: source?.url.trim() ? source : null,
    replies: replies?.length === 0 ? 'nobody' : orNull(replies),
  };
}

/** An edit names only what was changed, so every other field stays as it is, whoever wrote it and when. */
export function changesTo(original: Draft, draft: Draft): Record<string, unknown> {
  const before = fieldsOf(original);
  const changed = ([name, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(before[name]);
  return Object.fromEntries(Object.entries(fieldsOf(draft)).filter(changed));
}

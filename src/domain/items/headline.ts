import type { Content } from './item.ts';

/** What an item is known by: its title, or else its text, or else what its first picture shows. */
export const headlineOf = ({
  title,
  text,
  images,
  video,
  repost,
}: Pick<Content, 'title' | 'text' | 'images' | 'video' | 'repost'>): string =>
  title ?? (text || (video ?? images?.[0])?.alt || (repost ? `Repost of ${repost}` : ''));

/** The start of a text, which for an article could run to a hundred kilobytes. It never ends in half a character. */
export const shortened = (text: string, length = 400): string =>
  text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, '')}…` : text;

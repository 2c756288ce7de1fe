import type { DestinationRules } from '../../domain/schedule/destination-rules.ts';

/** The rules of a kind that publishes an item as one Markdown file, of any length. */
export const articleRules = (name: string): DestinationRules => ({
  name,
  publishes: 'articles',
  fields: {
    title: 'sends',
    summary: 'sends',
    tags: 'sends',
    images: 'refuses',
    video: 'refuses',
    thread: 'refuses',
    quote: 'refuses',
    replyTo: 'refuses',
    repost: 'refuses',
    card: 'ignores',
    langs: 'ignores',
    labels: 'ignores',
    replies: 'ignores',
    spoiler: 'ignores',
    visibility: 'ignores',
  },
  limits: { text: null, images: null, video: null },
});

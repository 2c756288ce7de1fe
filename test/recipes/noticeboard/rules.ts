import type { DestinationRules } from '../../domain/schedule/destination-rules.ts';

export const rules: DestinationRules = {
  name: 'the noticeboard',
  publishes: 'posts',
  fields: {
    title: 'ignores',
    summary: 'ignores',
    tags: 'ignores',
    images: 'sends',
    video: 'refuses',
    thread: 'refuses',
    quote: 'refuses',
    replyTo: 'refuses',
    repost: 'refuses',
    card: 'ignores',
    langs: 'ignores',
    labels: 'ignores',
    replies: 'refuses',
    spoiler: 'ignores',
    visibility: 'ignores',
  },
  limits: {
    text: { measure: (text) => ({ used: text.trim().split(/\s+/).length, limit: 5, unit: 'words' }) },
    images: { perPost: 1, bytes: 10_000, side: 16 },
    video: null,
  },
};

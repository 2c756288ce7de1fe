import type { Instant } from '../time.ts';

const COUNTED = ['likes', 'reposts', 'replies', 'quotes'] as const;

/** What a service says of one post. A count that is absent is unknown, and not zero. */
export type Counts = Partial<Record<(typeof COUNTED)[number], number>>;

/** What is known of how a published item has fared. Of a thread, only the first post is counted. */
export interface Engagement {
  itemId: string;
  publishedAt: Instant;
  /** When its service was last asked, whether or not it knew the post. */
  askedAt: Instant;
  /** The last value that was given for each count, and when any last was. */
  known?: { counts: Counts; readAt: Instant };
}

export const totalOf = (counts: Counts): number =>
  COUNTED.reduce((sum, name) => sum + (counts[name] ?? 0), 0);

/** What an answer leaves out stays as it was. */
export function withAnswer(known: Engagement['known'], answer: Counts, now: Instant): Engagement['known'] {
  const given = Object.entries(answer).filter(([, count]) => count !== undefined);
  return given.length > 0
    ? { counts: { ...known?.counts, ...Object.fromEntries(given) }, readAt: now }
    : known;
}

import * as z from 'zod';
import type { Counts } from '../domain/engagement/counts.ts';
import type { Instant } from '../domain/time.ts';

/** A post that is out. It may have gone to another place, if the channel's destination has changed since. */
export interface PostName {
  /** What the destination calls it. */
  key: string;
  uri?: string;
}

export interface Counted {
  kind: 'counted';
  /** For the first of the posts, in their order: as many as were asked about. Those of an unknown post are empty. */
  counts: Counts[];
  /** Set if what is left of a rate limit must be kept for the slots until then. */
  restUntil?: Instant;
}

/** What is not a count is unknown. */
export const count = z.int().min(0).optional().catch(undefined);

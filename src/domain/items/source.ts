import type { Part } from '../problems/sentence.ts';
import type { Instant } from '../time.ts';

export const EVIDENCE_KINDS = ['hn-algolia', 'page-meta', 'fxtwitter', 'manual'] as const;

/** What makes an item timely, as its row declared it. */
export interface Source {
  url: string;
  /** An RFC 3339 instant in UTC, or a bare day such as `2027-01-04`. */
  publishedAt?: string;
  evidence?: (typeof EVIDENCE_KINDS)[number];
  evidenceNote?: string;
}

/** When a source was published. For a date with no time, `at` is the start of that day in UTC. */
export interface Dated {
  kind: 'dated';
  at: Instant;
  dayOnly: boolean;
  /** Set if the source is only known to be at least this old, which can prove it stale but never fresh. */
  atLeast?: true;
  /** For a discussion, the article that it is about. The two are one source. */
  article?: string;
  /** One sentence on where the date came from. */
  how: string;
}

/** What came of checking a source's evidence, at intake. */
export type Dating =
  | Dated
  | {
      kind: 'unverified';
      cause: string;
      parts?: Part[];
      /** Set if the evidence was Hacker News, which has no submission of it. */
      unsubmitted?: true;
    };

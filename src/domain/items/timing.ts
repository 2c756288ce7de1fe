/** The part of an item's content that bears on when it goes out, and is never sent. Times are in RFC 3339. */
export interface Timing {
  category?: string;
  expiresAt?: string;
  evergreen?: true | EvergreenTerms;
  /** `daily`, `weekly`, `monthly`, `yearly`, or an RFC 5545 rule. */
  repeat?: string;
}

export interface EvergreenTerms {
  /** How long it rests, as in "30d". By default, the channel's `evergreenAfter`. */
  after?: string;
  until?: string;
  /** It counts the first. */
  times?: number;
}

/** Spread over content, it leaves only what that says. */
export const NO_TIMING: Record<keyof Timing, undefined> = {
  category: undefined,
  expiresAt: undefined,
  evergreen: undefined,
  repeat: undefined,
};

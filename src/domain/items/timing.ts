/** The part of an item's content that bears on when it goes out, and is never sent. Times are in RFC 3339. */
export interface Timing {
  category?: string;
  expiresAt?: string;
}

/** Spread over content, it leaves only what that says. */
export const NO_TIMING: Record<keyof Timing, undefined> = { category: undefined, expiresAt: undefined };

import type { BlueskyTarget } from '../destinations/bluesky/target.ts';

/** The built-in channel of `doctor --canary`. It never gets a horizon, so no listing and no keeper sees it. */
export const CANARY = 'slotline-canary';

/** No name under `.invalid` resolves, so whatever goes wrong, nothing can be posted. */
const destination = {
  type: 'bluesky',
  handle: 'slotline-canary.invalid',
  service: 'https://slotline-canary.invalid',
  passwordEnv: 'SLOTLINE_CANARY',
} as const;

export const CANARY_TARGET: BlueskyTarget = { ...destination, cards: false };

export const CANARY_SETTINGS = {
  timezone: 'UTC',
  slots: [],
  destination,
  // Enough for a timer that is a minute late, and the cold starts after it.
  lead: '90s',
  grace: '15s',
};

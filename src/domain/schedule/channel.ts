import type { Instant } from '../time.ts';
import type { Cadence } from './cadence.ts';
import type { DestinationRules } from './destination-rules.ts';

/**
 * Where a channel publishes, as the settings describe it. Each kind of destination adds fields of its own, which
 * may hold a secret. It is plain JSON, because a send lock stores it.
 */
export interface Target {
  type: string;
  /** The address of the service, for a kind that can be pointed at another. */
  service?: string;
  /** From `network.allowHosts`, for a kind that finds its server by itself. */
  allowHosts?: string[];
  /** The channel's defaults for a post that names no languages, and that says nothing of a card. */
  langs?: string[];
  cards?: boolean;
}

/** The secret that a destination or a notifier needs: where it is kept, and the words for it. */
export interface Credential {
  /** Its name on AWS. */
  name: string;
  /** Its variable on one's own machine. */
  env: string;
  noun: string;
  /** The kind of secret to ask for, with its article. */
  wanted: string;
  owner: string;
  /** What `slotline login` must be given, to ask for this one. */
  login?: string;
}

/** A channel as the settings describe it. Lengths of time are in milliseconds. */
export interface Channel {
  name: string;
  /** The names that it had before, whose rows it takes over. */
  formerly: string[];
  timezone: string;
  slots: Cadence;
  destination: Target;
  /** The rules of its destination's kind. */
  rules: DestinationRules;
  lead: number;
  grace: number;
  maxSubstitutes: number;
  freshness: number;
  freshnessMargin: number;
  siblingWindow: number;
  /** How long until a post may be said again. */
  duplicateWindow: number;
  /** How long an evergreen rests, unless it says. */
  evergreenAfter: number;
  postNowPerDay: number;
  /** What a label does: `keep` has its own slot first, `label` drains in order, and `pin` pins. */
  plannedFor: 'keep' | 'label' | 'pin';
  approval: boolean;
  /** Set on the stand-in for a channel that has stored rows but is no longer in the settings. */
  removed?: true;
}

/** What is stored about a channel. Every send checks that this row has not changed since its gates ran. */
export interface ChannelState {
  name: string;
  /** The latest pauses, oldest first. A slot that runs late still needs to know if its time fell in one. */
  pauses: { from: Instant; until?: Instant; by?: string }[];
  /** The time of the last slot that a notice of a gap has covered. */
  missedThrough?: Instant;
  /** Its last rename, which both of the names record. */
  renamed?: { from: string; to: string; at: Instant };
}

const PAUSES_KEPT = 50;

export const isPaused = (state: ChannelState): boolean =>
  state.pauses.some((pause) => pause.until === undefined);

export const pauseAt = (state: ChannelState, at: Instant) =>
  state.pauses.find(({ from, until = Number.POSITIVE_INFINITY }) => from <= at && at < until);

export const paused = (state: ChannelState, now: Instant, by?: string): ChannelState =>
  isPaused(state) ? state : { ...state, pauses: [...state.pauses, { from: now, by }].slice(-PAUSES_KEPT) };

export const resumed = (state: ChannelState, now: Instant): ChannelState => ({
  ...state,
  pauses: state.pauses.map((pause) => ({ ...pause, until: pause.until ?? now })),
});

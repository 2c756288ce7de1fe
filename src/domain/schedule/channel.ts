import { checksumOf } from '../checksum.ts';
import type { Instant } from '../time.ts';
import type { Cadence } from './cadence.ts';

export interface BlueskyTarget {
  type: 'bluesky';
  handle: string;
  service: string;
  passwordEnv: string;
  /** The channel's defaults for a post that names no languages, and that says nothing of a card. */
  langs?: string[];
  cards: boolean;
}

export interface FolderTarget {
  type: 'folder';
  path: string;
}

export interface GithubTarget {
  type: 'github';
  repo: string;
  branch?: string;
  /** A folder in the repository, which is its root if this is empty. */
  path: string;
  service: string;
  tokenEnv: string;
}

export interface WebhookTarget {
  type: 'webhook';
  /** It may hold a secret. Show `placeOf` instead. */
  url: string;
  secretEnv: string;
}

/** Reached with a secret alone, and no login. */
export type KeyedTarget = GithubTarget | WebhookTarget;

export type RemoteTarget = BlueskyTarget | KeyedTarget;

/** Where a channel publishes, as the settings describe it. */
export type Target = RemoteTarget | FolderTarget;

/** Names the account or place itself, which stays the same when only the way to reach it changes. */
export function placeOf(target: Target): string {
  switch (target.type) {
    case 'bluesky':
      return `@${target.handle}`;
    case 'folder':
      return `the folder ${target.path}`;
    case 'github':
      return `${target.repo}${target.branch ? `@${target.branch}` : ''}${target.path && `:${target.path}`}`;
    case 'webhook': {
      const { host, origin } = new URL(target.url);
      // Where the address is only a host, any secret is in the host.
      const at = target.url === `${origin}/` ? '' : ` at ${host}`;
      return `the webhook ${checksumOf(target.url).slice(0, 8)}${at}`;
    }
  }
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

export function credentialOf(target: RemoteTarget): Credential {
  switch (target.type) {
    case 'bluesky': {
      const { handle: name, passwordEnv: env } = target;
      return { name, env, noun: 'password', wanted: 'an app password', owner: placeOf(target) };
    }
    case 'github': {
      // Named for the service too, so that a change of settings cannot send it to another.
      const name = `github/${target.repo}-${checksumOf(target.service).slice(0, 8)}`;
      return { name, env: target.tokenEnv, noun: 'token', wanted: 'an access token', owner: target.repo };
    }
    case 'webhook': {
      const name = `webhook/${checksumOf(target.url)}`;
      return {
        name,
        env: target.secretEnv,
        noun: 'secret',
        wanted: 'a signing secret',
        owner: placeOf(target),
      };
    }
  }
}

/** A channel as the settings describe it. Lengths of time are in milliseconds. */
export interface Channel {
  name: string;
  timezone: string;
  slots: Cadence;
  destination: Target;
  lead: number;
  grace: number;
  maxSubstitutes: number;
  freshness: number;
  freshnessMargin: number;
  siblingWindow: number;
  postNowPerDay: number;
  plannedFor: 'label' | 'pin';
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

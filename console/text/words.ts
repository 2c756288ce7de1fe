import type { Problem } from '../../src/domain/errors.ts';
import { headlineOf, shortened } from '../../src/domain/items/headline.ts';
import type { BreachReason, SkipReason, SlotState } from '../../src/domain/slot-run/slot.ts';
import type { Item } from '../data/api.ts';
import type { IconName } from '../ui/icon.tsx';

export type Tone = 'good' | 'warn' | 'bad' | 'doubt' | 'info' | 'plain';

/** Every state has an icon and a word, so that colour is never the only sign. */
export interface Look {
  label: string;
  tone: Tone;
  icon: IconName;
}

export const SLOT_LOOKS: Record<SlotState, Look> = {
  scheduled: { label: 'Scheduled', tone: 'plain', icon: 'clock' },
  in_flight: { label: 'In flight', tone: 'info', icon: 'send' },
  substitute_search: { label: 'Substitute search', tone: 'warn', icon: 'search' },
  unconfirmed: { label: 'Unconfirmed', tone: 'doubt', icon: 'question' },
  published: { label: 'Published', tone: 'good', icon: 'check' },
  substituted: { label: 'Substituted', tone: 'warn', icon: 'swap' },
  breached: { label: 'Breached', tone: 'bad', icon: 'cross' },
  skipped: { label: 'Skipped', tone: 'plain', icon: 'pause' },
};

export const ITEM_LOOKS: Record<Item['state'], Look> = {
  queued: { label: 'Queued', tone: 'info', icon: 'clock' },
  claimed: { label: 'Going out', tone: 'info', icon: 'send' },
  held: { label: 'Held', tone: 'warn', icon: 'pause' },
  expired: { label: 'Expired', tone: 'warn', icon: 'hourglass' },
  cancelled: { label: 'Cancelled', tone: 'plain', icon: 'cross' },
  published: { label: 'Published', tone: 'good', icon: 'check' },
};

export const REASONS: Record<BreachReason | SkipReason, string> = {
  no_candidate: 'Nothing eligible in stock',
  substitutes_exhausted: 'Ran out of substitutes',
  refused: 'Its pinned item was refused',
  destination_down: 'Destination was down',
  login_failed: 'Login failed',
  missed: 'Slotline was not running',
  paused: 'Channel paused',
  withdrawn: 'Its item was withdrawn',
  channel_removed: 'Channel removed',
};

export const count = (amount: number, noun: string): string =>
  `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;

export const listOf = (words: string[]): string => new Intl.ListFormat('en-GB').format(words);

export const headline = (item: Item, length?: number): string =>
  shortened(headlineOf(item) || 'No text', length);

export const yieldsToForce = (problems: Problem[]): boolean =>
  problems.length > 0 && problems.every(({ remedies }) => remedies?.includes('force'));

/** Why an item is set aside, waits, or is expected to be refused. */
export function whyNot(item: Item): Problem | undefined {
  const { code, check, reason, other } = item.predictedRefusal ?? item;
  return code && reason
    ? { code, check: check ?? undefined, other: other ?? undefined, message: reason }
    : undefined;
}

import { headlineOf, shortened } from '../../domain/items/headline.ts';
import type { Item } from '../../domain/items/item.ts';
import type { Finding } from '../../domain/problems/finding.ts';
import type { Instant } from '../../domain/time.ts';

export const URGENCIES = ['now', 'soon', 'whenever'] as const;

export const NEED_CODES = [
  'not_running',
  'unconfirmed',
  'login_failed',
  'login_expiring',
  'destination_down',
  'cut_short',
  'video_trouble',
  'paused',
  'pin_paused',
  'pin_missed',
  'held',
  'more_held',
  'not_approved',
  'gap',
  'will_be_set_aside',
  'stuck',
  'more_at_risk',
  'feed_failing',
  'stranded_stock',
] as const;

/** Something that will not come right by itself. Its sentence ends with what to do. */
export interface Need extends Finding {
  code: (typeof NEED_CODES)[number];
  urgency: (typeof URGENCIES)[number];
  /** When it happened, or by when it must be seen to. */
  at?: Instant;
  itemId?: string;
  text?: string;
  slotId?: string;
  /** Of the items or slots that it stands for, if that can be several. */
  count?: number;
}

/** Of one kind in one channel, this many items are named, and the rest are counted. */
export const ITEMS_NAMED = 5;

export const about = ({ id, content }: Item) => ({ itemId: id, text: shortened(headlineOf(content)) });

export const items = (count: number): string =>
  count === 1 ? '1 item' : `${count.toLocaleString('en')} items`;

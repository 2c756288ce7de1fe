import { byPlace, type Item, laneOf } from '../items/item.ts';
import { restsUntil } from '../recurring/evergreen.ts';
import { slotCategoryOf } from '../schedule/categories.ts';
import type { Channel } from '../schedule/channel.ts';
import type { Draw } from '../slot-run/ledger.ts';
import type { Instant } from '../time.ts';

/** A stretch of a lane that a snapshot leaves out. Each category, approved or not, has stretches of its own. */
export interface Unread {
  /** The item that reading stopped at. It says which lane this is. */
  after: Item;
  /** In the planned lane: the label at which reading began again, if it did. */
  resumesAt?: Instant;
  /** The item that the lane ends with. */
  last: Item;
  /** About how many items it holds. */
  count: number;
}

/** Thrown through a slot's rules when they ask for what was left unread. The plan is exact up to there, and ends. */
export class OutOfSight extends Error {}

export const unreadIn = (unread: Unread[], lane: string): Unread[] =>
  unread.filter(({ after }) => laneOf(after.placement) === lane);

export const awaitsApproval = ({ approved }: Item, { approval }: Channel): boolean => approval && !approved;

/** The last item that a draw is sure to give in its right turn, if it may go on into an unread stretch. */
export function lastInSight(unread: Unread[], draw: Draw, channel: Channel): Item | undefined {
  const {
    lane,
    since = Number.NEGATIVE_INFINITY,
    dueBy = Number.POSITIVE_INFINITY,
    unapproved = false,
  } = draw;
  return unreadIn(unread, lane)
    .filter(({ after }) => awaitsApproval(after, channel) === unapproved)
    .filter(({ after }) => slotCategoryOf(after, channel) === draw.category)
    .filter(
      ({ after, resumesAt = Number.POSITIVE_INFINITY }) =>
        lane !== 'planned' || ((after.placement.plannedFor ?? 0) <= dueBy && since < resumesAt),
    )
    .map(({ after }) => after)
    .filter((after) => (restsUntil(after, channel) ?? 0) <= dueBy)
    .sort(byPlace)[0];
}

/** The time up to which every pin has been read. */
export const pinsKnownUntil = (unread: Unread[]): Instant =>
  unreadIn(unread, 'pinned')[0]?.after.placement.at ?? Number.POSITIVE_INFINITY;

import type { Plan } from '../../domain/planning/planner.ts';
import { type Snapshot, stockOf } from '../../domain/planning/snapshot.ts';
import { awaitsApproval } from '../../domain/planning/unread.ts';
import { cadenceTimesByPlace } from '../../domain/schedule/cadence.ts';
import { type Category, categoriesOf, categoryAt } from '../../domain/schedule/categories.ts';
import { type Channel, isPaused } from '../../domain/schedule/channel.ts';
import { deadlineOf, isFilled, type Slot } from '../../domain/slot-run/slot.ts';
import { DAY, type Instant } from '../../domain/time.ts';
import { FIRST_DEPTH } from './outlook.ts';

// How long a channel's stock lasts, for the forecast and for the keeper.

export interface Stock {
  /** The days until the first gap. With none in sight, it is all of the stock. */
  days: number;
  /** The days that the stock would last if it left no slot empty. */
  totalDays: number;
  /** Whether no item is expected to go out at all. */
  empty: boolean;
}

/** The slots that can still be filled, as they are expected to end. */
export const comingSlots = ({ slots }: Plan, channel: Channel, now: Instant): Slot[] =>
  slots.filter((slot) => deadlineOf(slot, channel) > now && slot.reason !== 'withdrawn');

export const isGap = (slot: Slot): boolean => slot.state === 'breached';

export const daysUntil = (at: Instant, now: Instant): number => Math.max(0, at - now) / DAY;

/** All of a channel's stock, which lasts as long as its shortest category. A channel with no slots counts its pins. */
export function measureStock(snapshot: Snapshot, plan: Plan, now: Instant): Stock | undefined {
  const categories = categoriesOf(snapshot.channel);
  const stocks = (categories.length > 0 ? categories : [undefined]).flatMap(
    (category) => measureCategory(snapshot, plan, now, category) ?? [],
  );
  if (stocks.length === 0) return undefined;
  const gap = comingSlots(plan, snapshot.channel, now).find(isGap);
  const totalDays = Math.min(...stocks.map(({ totalDays }) => totalDays));
  return {
    days: gap ? daysUntil(gap.at, now) : totalDays,
    totalDays,
    empty: stocks.every(({ empty }) => empty),
  };
}

export const slotsIn = (slots: Slot[], channel: Channel, category: Category): Slot[] =>
  slots.filter(({ at }) => categoryAt(channel, at) === category);

/** A channel that is paused, or has no slots, uses no stock, and gets no measure. */
export function measureCategory(
  snapshot: Snapshot,
  plan: Plan,
  now: Instant,
  category: Category,
): Stock | undefined {
  const { channel, state } = snapshot;
  const { week, items, unread } = stockOf(snapshot, category);
  const all = comingSlots(plan, channel, now);
  const coming = slotsIn(all, channel, category);
  const last = all.at(-1);
  if (isPaused(state) || !last) return undefined;
  const isUnplanned = ({ id }: { id: string }) => !plan.predictions.has(id) && !plan.waiting.has(id);
  const drawn = unread.filter(({ after }) => !awaitsApproval(after, channel));
  const later = drawn.reduce((sum, { count }) => sum + count, items.filter(isUnplanned).length);
  const gap = coming.find(isGap);
  // Returns that are yet to be made keep a stock from running out, but cannot be brought forward to close a gap.
  const filled = coming.filter((slot) => isFilled(slot) && !(gap && plan.foreseen.has(slot.itemId ?? '')));
  const count = filled.length + (plan.cutAt === undefined ? 0 : later);
  // Packed together, the items would fill this many slots.
  const fillable = coming.filter((slot) => isFilled(slot) || (isGap(slot) && !slot.oneOff));
  const runsOut = fillable[count];
  const from = plan.cutAt ?? last.at + 1;
  const pastPlan =
    week.slots.length > 0 ? cadenceTimesByPlace(week, from)(Math.max(0, count - fillable.length)) : last.at;
  const empty = count === 0 && !coming.some(isFilled);
  const packed = empty ? 0 : daysUntil(runsOut?.at ?? pastPlan, now);
  const days = gap ? daysUntil(gap.at, now) : packed;
  return { days, totalDays: plan.foreseen.size > 0 ? Math.max(days, packed) : packed, empty };
}

/** How deep to read for a plan up to `until`: the slots until then, and some items to spare. */
export function depthFor(channel: Channel, now: Instant, until: Instant): number {
  const perWeek = channel.slots.reduce((sum, { days }) => sum + days.length, 0);
  return Math.max(FIRST_DEPTH, Math.ceil((perWeek * (until - now)) / (7 * DAY)) + 10);
}

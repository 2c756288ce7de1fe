import { passesUntil } from '../gates/index.ts';
import { type Item, isPending, laneOf } from '../items/item.ts';
import { isResting, restsUntil } from '../recurring/evergreen.ts';
import { twinKeys } from '../sameness/keys.ts';
import type { Channel } from '../schedule/channel.ts';
import type { Instant } from '../time.ts';
import { isBeyond, type Plan, predictedAt } from './planner.ts';
import type { Snapshot } from './snapshot.ts';
import { awaitsApproval } from './unread.ts';

// Whether a plan goes far enough to judge a change by. No verdict may rest on an estimate, so where one would, the
// queue is planned further.

/** Whether the item's turn is unknown, and may yet fall within its time limit. */
export function mayBeInTime(plan: Plan, item: Item, channel: Channel): boolean {
  const limit = passesUntil(item, channel);
  return limit !== undefined && hasTurnToCome(plan, item, channel) && limit >= (plan.cutAt ?? 0);
}

/** Whether it has a time limit, and waits for something that may come after the plan's end or never. */
export const mayWaitTooLong = (plan: Plan, item: Item, channel: Channel): boolean =>
  plan.waiting.has(item.id) && passesUntil(item, channel) !== undefined && hasTurnToCome(plan, item, channel);

const hasTurnToCome = (plan: Plan, item: Item, channel: Channel): boolean =>
  isBeyond(plan, item) && !awaitsApproval(item, channel);

/** Whether an item that a change leaves alone may lose its time limit by it, further ahead than the plans go. */
export function mayBePushedTooLate(earlier: Plan, expected: Plan, item: Item, channel: Channel): boolean {
  if (passesUntil(item, channel) === undefined || laneOf(item.placement) === 'reserve') return false;
  const wasInTime = predictedAt(earlier, item) !== undefined;
  return (
    mayBeInTime(earlier, item, channel) ||
    (wasInTime && (mayBeInTime(expected, item, channel) || mayWaitTooLong(expected, item, channel)))
  );
}

/** Whether an item may now be set aside, and the plans do not say both that it will be and that it was going to go out. */
export function mayBeLost(earlier: Plan, expected: Plan, item: Item): boolean {
  if (isUnreached(expected, item)) {
    const nowMisses = missesItsPin(expected, item) && !missesItsPin(earlier, item);
    return nowMisses || waitsLonger(earlier, expected, item);
  }
  return (
    isUnreached(earlier, item) && (expected.predictions.get(item.id)?.state ?? 'published') !== 'published'
  );
}

/** Whether the item is pinned, and waits for another that seems not to go out by then. */
function missesItsPin(plan: Plan, { id, placement }: Item): boolean {
  const other = plan.waiting.get(id)?.other;
  if (placement.at === undefined || !other) return false;
  const { state = other.state, at = plan.estimateFor(other.id) ?? 0 } = plan.predictions.get(other.id) ?? {};
  return at >= placement.at || !(state === undefined || state === 'published' || isPending({ state }));
}

/** Whether the item is pinned, and what it waits for is put back to a time that is only an estimate. */
function waitsLonger(earlier: Plan, expected: Plan, { id, placement }: Item): boolean {
  const other = expected.waiting.get(id)?.other?.id;
  if (placement.at === undefined || other === undefined) return false;
  const before = earlier.predictions.get(other)?.at ?? earlier.estimateFor(other);
  return before !== undefined && (expected.estimateFor(other) ?? 0) > before;
}

/** Whether the plan ends before the item's turn. Of a pin, that leaves its time known and its fate not. */
const isUnreached = ({ cutAt, predictions }: Plan, item: Item): boolean =>
  cutAt !== undefined && isPending(item) && !predictions.has(item.id);

/** Whether a newcomer has a twin in the queue, and it is not known how far apart they will go out, or if both will. */
export function hasUnplacedTwin(plan: Plan, { items, channel, topics }: Snapshot, entering: Item[]): boolean {
  if (plan.cutAt === undefined || entering.length === 0) return false;
  const seekers = new Map<string, Item[]>();
  for (const item of entering.filter((each) => !isResting(each))) {
    for (const key of twinKeys(item, channel, topics).sought) {
      if (!seekers.get(key)?.push(item)) seekers.set(key, [item]);
    }
  }
  const areApart = (a: Item, b: Item) =>
    (a.origin ?? a).id === (b.origin ?? b).id || (a.content.series && a.content.series === b.content.series);
  return items.some(
    (other) =>
      !isResting(other) &&
      twinKeys(other, channel, topics).own.some((key) =>
        seekers
          .get(key)
          ?.some((item) => !areApart(item, other) && (isUnreached(plan, item) || isUnreached(plan, other))),
      ),
  );
}

/**
 * The time at which the gates judge each item. With no prediction it is the earliest that the item could get, since a
 * repeat that passes then passes later too. One that is past its time limit even so is judged at its estimate.
 */
export function sendTimes(plan: Plan, channel: Channel, now: Instant): (item: Item) => Instant {
  const { slots, predictions, waiting, cutAt } = plan;
  const first = slots.find(({ at }) => at >= now)?.at ?? cutAt ?? now;
  return (item) => {
    const { id, placement } = item;
    const known = placement.at ?? predictions.get(id)?.at;
    if (known !== undefined) return known;
    const earliest = Math.max(
      waiting.has(id) ? first : (cutAt ?? first),
      placement.plannedFor ?? restsUntil(item, channel) ?? 0,
    );
    const isLate = earliest > (passesUntil(item, channel) ?? earliest);
    return isLate ? Math.max(earliest, plan.estimateFor(id) ?? 0) : earliest;
  };
}

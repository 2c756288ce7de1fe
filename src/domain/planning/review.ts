import type { Problem } from '../errors.ts';
import { circularGate, gateNamed, isTimed, notesOn, objectionsTo, passesUntil } from '../gates/index.ts';
import type { Item } from '../items/item.ts';
import { type Finding, findingIn } from '../problems/finding.ts';
import { remedy, say, type Words } from '../problems/sentence.ts';
import { isResting } from '../recurring/evergreen.ts';
import type { Recurrence } from '../recurring/recurrence.ts';
import { History } from '../sameness/history.ts';
import { pieceOf } from '../sameness/piece.ts';
import { localTime } from '../schedule/local-time.ts';
import type { Slot } from '../slot-run/slot.ts';
import { type Instant, rfc3339 } from '../time.ts';
import { categoryNotes } from './category-notes.ts';
import {
  hasUnplacedTwin,
  mayBeInTime,
  mayBeLost,
  mayBePushedTooLate,
  mayWaitTooLong,
  sendTimes,
} from './certainty.ts';
import { ignoredFields } from './ignored-fields.ts';
import { summedUp } from './notes.ts';
import { pinProblems } from './pins.ts';
import { isBeyond, type Plan, plan, SLOTS_AT_MOST } from './planner.ts';
import { type MovedItem, sideEffectsOf } from './side-effects.ts';
import { historyOf, itemsById, type Snapshot, withItems, withRecurrences } from './snapshot.ts';
import { awaitsApproval } from './unread.ts';

/** Items in their new form, in the order they were changed. Those not listed below are only being set aside. */
export interface Change {
  items: Item[];
  /** Those that are new to the queue, or say something new. They face every gate. */
  entering: Item[];
  /** Those that only change their turn. They face only the gates that depend on the send time. */
  moving: Item[];
  recurrences: Recurrence[];
  /** The slots as the change leaves them. One that had claimed a changed item may have lost it. */
  slots: Slot[];
}

export interface Strictness {
  /** Accept a change that makes a queued item go stale. */
  force?: boolean;
  /** Refuse a sibling of a queued item, where it would otherwise draw a warning. */
  noSiblings?: boolean;
  /** Refuse an item that would have to wait. */
  noWaiting?: boolean;
}

export interface Review {
  problems: Problem[];
  warnings: Problem[];
  /** The plan as it would be after the change. */
  plan: Plan;
  moved: MovedItem[];
  /** Whether other items may have moved too, and some of the times are estimates. */
  mayMoveMore: boolean;
}

/**
 * Validates a change to the queue against the plan that would follow from it, made for `reach` slots. It gives
 * nothing if a verdict would rest on an estimate: ask again, with more of the queue.
 */
export async function review(
  before: Snapshot,
  change: Change,
  now: Instant,
  { reach, ...strictness }: Strictness & { reach: number },
): Promise<Review | undefined> {
  const { channel } = before;
  const after = {
    ...withRecurrences(withItems(before, change.items), change.recurrences),
    slots: change.slots,
  };
  // Newcomers keep their turns even if stale, so that each refusal gives the time its row would really get.
  const assumeInTime = new Set(change.entering.map(({ id }) => id));
  const changed = new Set(change.items.map(({ id }) => id));
  const needs = (item: Item) =>
    (changed.has(item.id) || !isResting(item)) &&
    (item.placement.at !== undefined || !awaitsApproval(item, channel));
  const expected = await plan(after, now, { reach, assumeInTime, needs });
  const vetted = [...change.entering, ...change.moving];
  // Past the most that is planned for their sake, repeats are judged as if they went out side by side.
  const mayGoOn = reach < SLOTS_AT_MOST;
  // Rules and returns keep a plan going for ever. An item that it has passed over for so long may never get a turn.
  const isEndless = !mayGoOn && after.unread.length === 0 && reach >= 2 * after.items.length;
  const isUnsure = (item: Item) =>
    mayBeInTime(expected, item, channel) || (mayGoOn && mayWaitTooLong(expected, item, channel));
  if ((!isEndless && vetted.some(isUnsure)) || (mayGoOn && hasUnplacedTwin(expected, after, change.entering)))
    return undefined;

  const gated = applyGates(expected, after, change, now, strictness);
  if (mayGoOn && gated.restsOnEstimate) return undefined;

  // A return takes what nothing else wants, so it is no news that a change moves one.
  const others =
    changed.size + change.recurrences.length > 0
      ? before.items.filter((item) => !changed.has(item.id) && !isResting(item))
      : [];
  const earlier = others.length > 0 ? await plan(before, now, { reach, needs }) : expected;
  const isAtRisk = (item: Item) =>
    mayBePushedTooLate(earlier, expected, item, channel) || (mayGoOn && mayBeLost(earlier, expected, item));
  if (!isEndless && others.some(isAtRisk)) return undefined;

  const effects = sideEffectsOf(others, channel, earlier, expected, !strictness.force && vetted.length > 0);
  return {
    plan: expected,
    moved: effects.moved,
    mayMoveMore:
      before.unread.length > 0 || others.some((item) => isBeyond(expected, item) && !item.placement.reserve),
    problems: [...pinProblems(before, change.items, now), ...gated.problems, ...effects.problems],
    warnings: [...ignoredFields(change.entering, channel), ...summedUp(gated.warnings), ...effects.warnings],
  };
}

function applyGates(expected: Plan, after: Snapshot, change: Change, now: Instant, strictness: Strictness) {
  const { channel, topics } = after;
  const result = { problems: [] as Problem[], warnings: [] as Problem[], restsOnEstimate: false };
  const { problems, warnings } = result;
  const entering = new Set(change.entering);
  if (entering.size + change.moving.length === 0) return result;
  const items = itemsById(after);
  const history = historyOf(after);
  const sendTimeOf = sendTimes(expected, channel, now);
  const turnOf = (id: string) => items.get(id)?.placement.at ?? expected.predictions.get(id)?.at;
  const queue = new History(
    topics,
    after.items
      .filter((item) => !entering.has(item) && !isResting(item))
      .map((item) => pieceOf(item, channel, sendTimeOf(item))),
  );

  /** Whether a finding turns on how far apart two items go out, and the time of either is not known. */
  const isOnEstimate = (item: Item, { other }: Finding) =>
    other !== undefined && [item, items.get(other.id)].some((each) => each && isBeyond(expected, each));

  for (const item of [...entering, ...change.moving]) {
    const itemId = item.id;
    const context = { channel, now, sendAt: sendTimeOf(item), history, queue, turnOf, items };
    const objections = objectionsTo(item, context).filter(
      ({ check }) => entering.has(item) || isTimed(check),
    );
    for (const objection of objections) {
      const { action, check } = objection;
      result.restsOnEstimate ||= action !== 'wait' && isOnEstimate(item, objection);
      const words =
        isTimed(check) && action !== 'wait'
          ? say`${objection} ${placeThatPasses(item, objection, after, expected, now)}`
          : objection;
      const tolerated = action === 'wait' ? !strictness.noWaiting : strictness.force && !entering.has(item);
      const problem = { ...findingIn(objection), ...say`${words}`, itemId };
      (tolerated ? warnings : problems).push({ ...problem, predictedAt: rfc3339(context.sendAt) });
    }
    if (!entering.has(item)) continue;
    const check = circularGate(item, items)?.name;
    if (check) {
      const message = 'It follows an item that in turn follows it, so neither could go out.';
      problems.push({ code: 'circular', itemId, check, message });
    }
    const notes = objections.every(({ action }) => action === 'wait') ? notesOn(item, context) : [];
    for (const { isClash, ...note } of notes) {
      if (isClash) result.restsOnEstimate ||= isOnEstimate(item, note);
      (isClash && strictness.noSiblings ? problems : warnings).push({ ...note, itemId });
    }
    queue.add(pieceOf(item, channel, context.sendAt));
  }
  warnings.push(...categoryNotes(change.entering, channel));
  return result;
}

function placeThatPasses(
  item: Item,
  { check }: Finding,
  { channel, items }: Snapshot,
  { slots }: Plan,
  now: Instant,
): Words {
  const limit = passesUntil(item, channel, { atIntake: true }) ?? 0;
  if (limit < now) return `It is ${gateNamed(check)?.title} already, so no place in the queue would pass.`;
  const taken = new Set(items.filter(({ id }) => id !== item.id).map(({ placement }) => placement.at));
  const usable = slots.filter(
    ({ at, oneOff }) => at - channel.lead > now && at <= limit && !oneOff && !taken.has(at),
  );
  const last = usable.at(-1);
  if (!last)
    return say`No free slot comes soon enough, so no place in the queue would pass. ${remedy('post_now')}`;
  const places = usable.length === 1 ? 'Only place 1' : `Places 1 to ${usable.length}`;
  const latest = localTime(last.at, channel.timezone);
  return say`${places} in the queue would pass, up to ${latest}: ${remedy('pin_earlier')}`;
}

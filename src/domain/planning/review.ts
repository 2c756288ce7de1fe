import type { Problem } from '../errors.ts';
import { circularGate, gateNamed, isTimed, notesOn, objectionsTo, passesUntil } from '../gates/index.ts';
import type { Item } from '../items/item.ts';
import { type Finding, finding, findingIn } from '../problems/finding.ts';
import { field, remedy, say, type Words } from '../problems/sentence.ts';
import { History } from '../sameness/history.ts';
import { pieceOf } from '../sameness/piece.ts';
import { localTime } from '../schedule/local-time.ts';
import type { Slot } from '../slot-run/slot.ts';
import { type Instant, rfc3339 } from '../time.ts';
import { ignoredFields } from './ignored-fields.ts';
import { summedUp } from './notes.ts';
import { pinProblems } from './pins.ts';
import { type Plan, plan } from './planner.ts';
import { type MovedItem, sideEffectsOf } from './side-effects.ts';
import { itemsById, type Snapshot, withItems } from './snapshot.ts';

/** Items in their new form, in the order they were changed. Those not listed below are only being set aside. */
export interface Change {
  items: Item[];
  /** Those that are new to the queue, or say something new. They face every gate. */
  entering: Item[];
  /** Those that only change their turn. They face only the gates that depend on the send time. */
  moving: Item[];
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
}

/** Validates a change to the queue against the plan that would follow from it. */
export async function review(
  before: Snapshot,
  change: Change,
  now: Instant,
  strictness: Strictness,
): Promise<Review> {
  const after = { ...withItems(before, change.items), slots: change.slots };
  // Newcomers keep their turns even if stale, so that each refusal gives the time its row would really get.
  const expected = await plan(after, now, {
    assume: { inTime: new Set(change.entering.map(({ id }) => id)) },
  });
  const mayRefuse = !strictness.force && change.entering.length + change.moving.length > 0;
  const { problems, warnings, moved } = await sideEffectsOf(change.items, before, expected, now, mayRefuse);
  const result = { problems: pinProblems(before, change.items, now), warnings: [], plan: expected, moved };
  applyGates(result, after, change, now, strictness);
  return {
    ...result,
    problems: [...result.problems, ...problems],
    warnings: [...ignoredFields(change.entering, after.channel), ...summedUp(result.warnings), ...warnings],
  };
}

function applyGates(
  result: Review,
  after: Snapshot,
  change: Change,
  now: Instant,
  strictness: Strictness,
): void {
  const { channel, topics } = after;
  const { problems, warnings } = result;
  const entering = new Set(change.entering);
  if (entering.size + change.moving.length === 0) return;
  const items = itemsById(after);
  const history = new History(topics, after.history);
  const sendTimeOf = sendTimes(result.plan, now);
  const turnOf = (id: string) => items.get(id)?.placement.at ?? result.plan.predictions.get(id)?.at;
  const queue = new History(
    topics,
    after.items.filter((item) => !entering.has(item)).map((item) => pieceOf(item, channel, sendTimeOf(item))),
  );

  for (const item of [...entering, ...change.moving]) {
    const itemId = item.id;
    const context = { channel, now, sendAt: sendTimeOf(item), history, queue, turnOf, items };
    const objections = objectionsTo(item, context).filter(
      ({ check }) => entering.has(item) || isTimed(check),
    );
    for (const objection of objections) {
      const { action, check } = objection;
      const words =
        isTimed(check) && action !== 'wait'
          ? say`${objection} ${placeThatPasses(item, objection, after, result.plan, now)}`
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
    for (const { isClash, ...note } of notes)
      (isClash && strictness.noSiblings ? problems : warnings).push({ ...note, itemId });
    queue.add(pieceOf(item, channel, context.sendAt));
  }
  if (channel.slots.length === 0 && change.entering.some(({ placement }) => placement.at === undefined)) {
    const words = say`Channel ${channel.name} has no slots, so only items pinned with ${field('at')} go out.`;
    warnings.push(finding('no_slots', words));
  }
}

/** With no prediction, the earliest time that the item could get stands in. */
function sendTimes({ slots, predictions, cutShort }: Plan, now: Instant): (item: Item) => Instant {
  const standIn = (cutShort ? slots.at(-1) : slots.find(({ at }) => at >= now))?.at ?? now;
  return ({ id, placement }) =>
    placement.at ?? predictions.get(id)?.at ?? Math.max(standIn, placement.plannedFor ?? 0);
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

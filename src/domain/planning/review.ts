import type { Problem } from '../errors.ts';
import { freshUntil } from '../gates/freshness.ts';
import { prerequisites, prerequisitesOf } from '../gates/gate.ts';
import { objectionsTo } from '../gates/index.ts';
import { type Item, laneOf } from '../items/item.ts';
import { History } from '../sameness/history.ts';
import { pieceOf, traitsOf } from '../sameness/piece.ts';
import { localTime } from '../schedule/local-time.ts';
import { type Instant, rfc3339 } from '../time.ts';
import { pinProblems } from './pins.ts';
import { type Plan, plan } from './planner.ts';
import { itemsById, type Snapshot, withItems } from './snapshot.ts';

/** Items in their new form, in the order they were changed. Those not listed below are only being set aside. */
export interface Change {
  items: Item[];
  /** Those that are new to the queue, or say something new. They face every gate. */
  entering: Item[];
  /** Those that only change their turn. They need only stay fresh. */
  moving: Item[];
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
}

/** Validates a change to the queue against the plan that would follow from it. */
export async function review(
  before: Snapshot,
  change: Change,
  now: Instant,
  strictness: Strictness,
): Promise<Review> {
  const after = withItems(before, change.items);
  // Newcomers keep their turns even if stale, so that each refusal gives the time its row would really get.
  const expected = await plan(after, now, { assumeFresh: new Set(change.entering.map(({ id }) => id)) });
  const result = { problems: pinProblems(before, change.items, now), warnings: [], plan: expected };
  applyGates(result, after, change, now, strictness);
  await noteLostItems(result, before, change, now, strictness);
  return result;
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
  const byId = itemsById(after);
  const history = new History(topics, after.history);
  const queue = new History(
    topics,
    after.items.filter((item) => !entering.has(item)).map((item) => pieceOf(item, now)),
  );
  const sendTimeOf = sendTimes(result.plan, now);

  for (const item of [...entering, ...change.moving]) {
    const sendAt = sendTimeOf(item);
    const context = {
      channel,
      now,
      sendAt,
      history,
      queue,
      ...prerequisites(item, byId),
    };
    const objections = objectionsTo(item, context).filter(
      ({ check }) => entering.has(item) || check === 'freshness',
    );
    for (const { action, check, reason } of objections) {
      const message =
        check === 'freshness' ? `${reason} ${placeThatPasses(item, after, result.plan, now)}` : reason;
      const tolerated = action === 'wait' ? !strictness.noWaiting : strictness.force && !entering.has(item);
      (tolerated ? warnings : problems).push({
        itemId: item.id,
        check,
        predictedAt: rfc3339(sendAt),
        message,
      });
    }
    if (!entering.has(item)) continue;
    if (waitsForItself(item, byId)) {
      problems.push({
        itemId: item.id,
        check: 'citation',
        message: 'It follows an item that in turn follows it, so neither could go out.',
      });
    }
    const sibling = objections.some(({ action }) => action !== 'wait')
      ? undefined
      : queuedSibling(item, queue, byId);
    if (sibling) (strictness.noSiblings ? problems : warnings).push(sibling);
    queue.add(pieceOf(item, now));
  }
  if (channel.slots.length === 0 && change.entering.some(({ placement }) => placement.at === undefined)) {
    warnings.push({
      message: `Channel ${channel.name} has no slots, so only items pinned with "at" go out.`,
    });
  }
}

/** With no prediction, the earliest time that the item could get stands in. */
function sendTimes({ slots, predictions, cutShort }: Plan, now: Instant): (item: Item) => Instant {
  const standIn = (cutShort ? slots.at(-1) : slots.find(({ at }) => at >= now))?.at ?? now;
  return ({ id, placement }) =>
    placement.at ?? predictions.get(id)?.at ?? Math.max(standIn, placement.plannedFor ?? 0);
}

function placeThatPasses(item: Item, { channel, items }: Snapshot, { slots }: Plan, now: Instant): string {
  const limit = (freshUntil(item, channel) ?? 0) - channel.freshnessMargin;
  if (limit < now) return 'It is too old already, so no place in the queue would pass.';
  const taken = new Set(items.filter(({ id }) => id !== item.id).map(({ placement }) => placement.at));
  const usable = slots.filter(
    ({ at, oneOff }) => at - channel.lead > now && at <= limit && !oneOff && !taken.has(at),
  );
  const last = usable.at(-1);
  if (!last) return 'No free slot comes soon enough, so no place in the queue would pass. Try `post-now`.';
  const places = usable.length === 1 ? 'Only place 1' : `Places 1 to ${usable.length}`;
  return `${places} in the queue would pass, up to ${localTime(last.at, channel.timezone)}: pin it with --next or "at".`;
}

function waitsForItself(item: Item, byId: Map<string, Item>): boolean {
  const ahead = new Set(prerequisitesOf(item).filter((id) => id !== item.id));
  for (const id of ahead) {
    const other = byId.get(id);
    for (const next of other && other.state !== 'published' ? prerequisitesOf(other) : []) ahead.add(next);
  }
  return ahead.has(item.id);
}

function queuedSibling({ id, content }: Item, queue: History, byId: Map<string, Item>): Problem | undefined {
  if (content.allowRepeat || content.sequel_to) return undefined;
  for (const { piece, likeness } of queue.siblingsOf(traitsOf(content), 0)) {
    if (byId.get(piece.id)?.content.sequel_to) continue;
    const message = `It is a sibling of ${piece.id}, which is queued: both ${likeness}. Only the first to go out will.`;
    return { itemId: id, check: 'citation', message };
  }
  return undefined;
}

/** The other items that were going to go out, and now will not. */
async function noteLostItems(
  result: Review,
  before: Snapshot,
  change: Change,
  now: Instant,
  { force }: Strictness,
) {
  const changed = new Set(change.items.map(({ id }) => id));
  const lost = before.items.filter(
    ({ id }) => !changed.has(id) && (result.plan.predictions.get(id)?.state ?? 'published') !== 'published',
  );
  if (lost.length === 0 || changed.size === 0) return;
  const { predictions: earlier } = await plan(before, now);
  const mayRefuse = !force && change.entering.length + change.moving.length > 0;
  for (const { id, placement } of lost) {
    const prediction = result.plan.predictions.get(id);
    if (!prediction || earlier.get(id)?.state !== 'published') continue;
    const problem = { itemId: id, check: prediction.check, predictedAt: rfc3339(prediction.at) };
    // The reserve is promised no slot, and would otherwise object to every addition.
    if (mayRefuse && prediction.check === 'freshness' && laneOf(placement) !== 'reserve') {
      const message = `This change would push ${id} past its freshness. ${prediction.reason} Pass --force to accept that.`;
      result.problems.push({ ...problem, message });
    } else {
      result.warnings.push({
        ...problem,
        message: `It will now be ${prediction.state}. ${prediction.reason}`,
      });
    }
  }
}

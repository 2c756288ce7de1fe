import type { Problem } from '../errors.ts';
import { isTimed, mayWait, passesUntil } from '../gates/index.ts';
import { type Item, laneOf } from '../items/item.ts';
import { finding } from '../problems/finding.ts';
import { remedy, say } from '../problems/sentence.ts';
import { type Instant, rfc3339 } from '../time.ts';
import { type Plan, plan, predictedAt } from './planner.ts';
import type { Snapshot } from './snapshot.ts';

/** The plan from before a change asks every gate for this many slots. */
const SLOTS_CHECKED = 200;

/** An item that a change gives another time. A time is missing where no slot is expected to send it. */
export interface MovedItem {
  item: Item;
  from?: Instant;
  to?: Instant;
}

/** What a change does to the items that it leaves alone: which it moves, and which will now not go out. */
export async function sideEffectsOf(
  changed: Item[],
  before: Snapshot,
  expected: Plan,
  now: Instant,
  mayRefuse: boolean,
) {
  const problems: Problem[] = [];
  const warnings: Problem[] = [];
  const moved: MovedItem[] = [];
  const changedIds = new Set(changed.map(({ id }) => id));
  const others = before.items.filter(({ id }) => !changedIds.has(id));
  if (changed.length === 0 || others.length === 0) return { problems, warnings, moved };
  const earlier = await planBefore(before, changedIds, expected, now);

  for (const item of others) {
    const { id } = item;
    const [from, to] = [predictedAt(earlier, item), predictedAt(expected, item)];
    if (from === to) continue;
    // The reserve is promised no slot, and would otherwise be named by every addition, or object to it.
    const isSpare = laneOf(item.placement) === 'reserve';
    if (!isSpare) moved.push({ item, from, to });

    const lost = to === undefined && expected.predictions.get(id);
    if (!lost) continue;
    const { check = '', state, at } = lost;
    const about = { itemId: id, check: lost.check, predictedAt: rfc3339(at) };
    if (mayRefuse && isTimed(check) && !isSpare) {
      const words = say`This change would push ${id} past its ${check}. ${lost} ${remedy('force')}`;
      problems.push({ ...finding('pushed_too_late', words), ...about });
    } else {
      warnings.push({ ...finding('will_be_set_aside', say`It will now be ${state}. ${lost}`), ...about });
    }
  }
  return { problems, warnings, moved };
}

/**
 * The plan as it stood. A second whole plan would double the cost of a change, so far ahead it leans on the new
 * one: an item that goes out in that, and that has nothing to wait for and no time limit, is not checked again.
 */
function planBefore(before: Snapshot, changed: Set<string>, expected: Plan, now: Instant): Promise<Plan> {
  const { channel } = before;
  const farAhead = expected.slots[SLOTS_CHECKED]?.at ?? Number.POSITIVE_INFINITY;
  const passes = (item: Item, sendAt: Instant) =>
    sendAt >= farAhead &&
    expected.predictions.get(item.id)?.state === 'published' &&
    !changed.has(item.id) &&
    !mayWait(item, channel) &&
    passesUntil(item, channel) === undefined;
  return plan(before, now, { assume: { passes } });
}

import type { Problem } from '../errors.ts';
import { firstToRefuse, isTimed } from '../gates/index.ts';
import { type Item, laneOf } from '../items/item.ts';
import { type Finding, finding } from '../problems/finding.ts';
import { remedy, say, technical } from '../problems/sentence.ts';
import type { Channel } from '../schedule/channel.ts';
import { localTime } from '../schedule/local-time.ts';
import { type Instant, rfc3339 } from '../time.ts';
import type { Prediction } from './plan-ledger.ts';
import { expectedAt, isBeyond, type Plan, predictedAt, SLOTS_AT_MOST } from './planner.ts';

/** An item that a change gives another time. A time is missing where no slot is expected to send it. */
export interface MovedItem {
  item: Item;
  from?: Instant;
  to?: Instant;
}

type Loss = Finding & Pick<Prediction, 'state'> & { at?: Instant };

/** Why an item will not go out. One that a rule always passes over meets no gate, so only its time limit shows it. */
function lossOf(item: Item, plan: Plan, channel: Channel): Loss | undefined {
  const prediction = plan.predictions.get(item.id);
  if (prediction) return prediction.state === 'published' ? undefined : prediction;
  const limit = firstToRefuse(item, channel);
  if (!limit || !isBeyond(plan, item) || plan.waiting.has(item.id) || item.placement.reserve)
    return undefined;
  if (limit.after >= (plan.cutAt ?? 0) && plan.slots.length < SLOTS_AT_MOST) return undefined;
  const words = `No slot in sight would take it by ${localTime(limit.after, channel.timezone)}.`;
  return { state: 'expired', ...finding('no_free_slot', words, { check: limit.check }) };
}

/** What a change does to the `others`, which it leaves alone: which it moves, and which will now not go out. */
export function sideEffectsOf(
  others: Item[],
  channel: Channel,
  earlier: Plan,
  expected: Plan,
  mayRefuse: boolean,
) {
  const problems: Problem[] = [];
  const warnings: Problem[] = [];
  const moved: MovedItem[] = [];

  for (const item of others) {
    const { id } = item;
    const lost = predictedAt(earlier, item) === undefined ? undefined : lossOf(item, expected, channel);
    const [from, to] = [expectedAt(earlier, item), lost ? undefined : expectedAt(expected, item)];
    if (from === to) continue;
    // The reserve is promised no slot, and would otherwise be named by every addition, or object to it.
    const isSpare = laneOf(item.placement) === 'reserve';
    if (!isSpare) moved.push({ item, from, to });

    if (!lost) continue;
    const { check = '', state, at } = lost;
    const about = { itemId: id, check: lost.check, predictedAt: at === undefined ? undefined : rfc3339(at) };
    if (mayRefuse && isTimed(check) && !isSpare) {
      const words = say`This change would push ${technical(id, 'another item')} past its ${check}. ${lost} ${remedy('force')}`;
      problems.push({ ...finding('pushed_too_late', words), ...about });
    } else {
      warnings.push({ ...finding('will_be_set_aside', say`It will now be ${state}. ${lost}`), ...about });
    }
  }
  return { problems, warnings, moved };
}

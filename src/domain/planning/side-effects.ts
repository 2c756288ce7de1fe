import type { Problem } from '../errors.ts';
import { isTimed } from '../gates/index.ts';
import { type Item, laneOf } from '../items/item.ts';
import { finding } from '../problems/finding.ts';
import { remedy, say, technical } from '../problems/sentence.ts';
import { type Instant, rfc3339 } from '../time.ts';
import { expectedAt, type Plan, predictedAt } from './planner.ts';

/** An item that a change gives another time. A time is missing where no slot is expected to send it. */
export interface MovedItem {
  item: Item;
  from?: Instant;
  to?: Instant;
}

/** What a change does to the `others`, which it leaves alone: which it moves, and which will now not go out. */
export function sideEffectsOf(others: Item[], earlier: Plan, expected: Plan, mayRefuse: boolean) {
  const problems: Problem[] = [];
  const warnings: Problem[] = [];
  const moved: MovedItem[] = [];

  for (const item of others) {
    const { id } = item;
    const [from, to] = [expectedAt(earlier, item), expectedAt(expected, item)];
    if (from === to) continue;
    // The reserve is promised no slot, and would otherwise be named by every addition, or object to it.
    const isSpare = laneOf(item.placement) === 'reserve';
    if (!isSpare) moved.push({ item, from, to });

    const lost = to === undefined && expected.predictions.get(id);
    if (!lost || predictedAt(earlier, item) === undefined) continue;
    const { check = '', state, at } = lost;
    const about = { itemId: id, check: lost.check, predictedAt: rfc3339(at) };
    if (mayRefuse && isTimed(check) && !isSpare) {
      const words = say`This change would push ${technical(id, 'another item')} past its ${check}. ${lost} ${remedy('force')}`;
      problems.push({ ...finding('pushed_too_late', words), ...about });
    } else {
      warnings.push({ ...finding('will_be_set_aside', say`It will now be ${state}. ${lost}`), ...about });
    }
  }
  return { problems, warnings, moved };
}

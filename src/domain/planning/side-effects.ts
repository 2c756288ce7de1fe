import type { Problem } from '../errors.ts';
import { isTimed } from '../gates/index.ts';
import { type Item, laneOf } from '../items/item.ts';
import { type Finding, finding } from '../problems/finding.ts';
import { remedy, say, technical } from '../problems/sentence.ts';
import type { Channel } from '../schedule/channel.ts';
import { type Instant, rfc3339 } from '../time.ts';
import { whyPassedOver } from './crowded-out.ts';
import { expectedAt, type Plan, predictedAt } from './planner.ts';

/** An item that a change gives another time. A time is missing where no slot is expected to send it. */
export interface MovedItem {
  item: Item;
  from?: Instant;
  to?: Instant;
}

/** Why an item will not go out, and what is to become of it. */
function lossOf(
  item: Item,
  plan: Plan,
  channel: Channel,
): (Finding & { fate: string; at?: Instant }) | undefined {
  const prediction = plan.predictions.get(item.id);
  if (prediction)
    return prediction.state === 'published' ? undefined : { ...prediction, fate: `be ${prediction.state}` };
  const why = whyPassedOver(item, plan, channel);
  return why && { ...why, fate: 'not go out' };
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
    const { check = '', fate, at } = lost;
    const about = { itemId: id, check: lost.check, predictedAt: at === undefined ? undefined : rfc3339(at) };
    if (mayRefuse && isTimed(check) && !isSpare) {
      const words = say`This change would push ${technical(id, 'another item')} past its ${check}. ${lost} ${remedy('force')}`;
      problems.push({ ...finding('pushed_too_late', words), ...about });
    } else {
      warnings.push({ ...finding('will_be_set_aside', say`It will now ${fate}. ${lost}`), ...about });
    }
  }
  return { problems, warnings, moved };
}

import * as z from 'zod';
import { isPending } from '../../domain/items/item.ts';
import { finding } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { readItem } from '../../store/rows/items.ts';
import {
  type Changing,
  changeItems,
  idsShape,
  refusal,
  severalChangedShape,
} from '../changes/change-item.ts';
import { defineOperation } from '../operation.ts';
import { RESUMING, stopping } from '../recurring/whole.ts';
import { forceFlag } from '../scope.ts';
import { isStoppedReturn, NEVER_AGAIN } from '../unpublish/mark.ts';

const input = { ...idsShape, reason: z.string().max(500).optional().describe('Why, for its trail.') };

const setAside =
  (to: 'held' | 'cancelled', verb: string) =>
  (runtime: Runtime, { reason, ...which }: z.output<z.ZodObject<typeof input>>) => {
    const why = finding(to, reason ? `${verb}: ${reason}` : `${verb} by hand.`);
    return changeItems(
      runtime,
      which,
      ({ item }) => (item.state === to ? undefined : { to, ...why }),
      stopping(to, why),
    );
  };

export const hold = defineOperation(
  {
    name: 'hold',
    summary: 'Keep unsent items back until they are released.',
    scope: 'write',
    input,
    output: severalChangedShape,
  },
  setAside('held', 'Held'),
);

export const cancel = defineOperation(
  {
    name: 'cancel',
    summary: 'Withdraw unsent items. They are kept, and can be released.',
    scope: 'write',
    input,
    output: severalChangedShape,
  },
  setAside('cancelled', 'Cancelled'),
);

export const release = defineOperation(
  {
    name: 'release',
    summary: 'Return held, cancelled or expired items to their places, through the gates.',
    scope: 'write',
    input: { ...idsShape, force: forceFlag },
    output: severalChangedShape,
  },
  (runtime, input) =>
    changeItems(
      runtime,
      input,
      async (changing) => {
        const { item, proposal, work } = changing;
        if (isPending(item)) return undefined;
        if (isStoppedReturn(item)) throw refusal(item, NEVER_AGAIN);
        if ((item.placement.at ?? work.now()) < work.now() && item.state !== 'published') {
          throw refusal(
            item,
            finding('pin_in_past', say`The time it is pinned to has passed. ${remedy('move_first')}`),
          );
        }
        const rank = (await hasLostItsPlace(changing)) ? proposal.nextRank() : item.rank;
        return { to: 'queued', set: { rank, strikes: undefined }, code: 'released', message: 'Released.' };
      },
      RESUMING,
    ),
);

/** Whether a swap gave the item's place to one that still has it. Coming back there would delay the swap's news. */
async function hasLostItsPlace({ item: { setAside }, work }: Changing): Promise<boolean> {
  const replacement =
    setAside?.code === 'displaced' && setAside.other && (await readItem(work.tx, setAside.other.id));
  return replacement ? replacement.setAside === undefined : false;
}

import * as z from 'zod';
import { isPending } from '../../domain/items/item.ts';
import { finding } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { changedShape, changeItem, refusal } from '../changes/change-item.ts';
import { defineOperation } from '../operation.ts';
import { forceFlag } from '../scope.ts';

const input = { id: z.string(), reason: z.string().max(500).optional().describe('Why, for its trail.') };

const setAside =
  (to: 'held' | 'cancelled', verb: string) =>
  (runtime: Runtime, { id, reason }: { id: string; reason?: string }) =>
    changeItem(runtime, { id }, ({ item }) =>
      item.state === to
        ? undefined
        : { to, code: to, message: reason ? `${verb}: ${reason}` : `${verb} by hand.` },
    );

export const hold = defineOperation(
  {
    name: 'hold',
    summary: 'Keep an unsent item back until it is released.',
    scope: 'write',
    faces: ['cli', 'http'],
    input,
    output: changedShape,
  },
  setAside('held', 'Held'),
);

export const cancel = defineOperation(
  {
    name: 'cancel',
    summary: 'Withdraw an unsent item. It is kept, and can be released.',
    scope: 'write',
    input,
    output: changedShape,
  },
  setAside('cancelled', 'Cancelled'),
);

export const release = defineOperation(
  {
    name: 'release',
    summary: 'Return a held, cancelled or expired item to its place, through the gates.',
    scope: 'write',
    faces: ['cli', 'http'],
    input: { id: z.string(), force: forceFlag },
    output: changedShape,
  },
  (runtime, input) =>
    changeItem(runtime, input, ({ item, work }) => {
      if (isPending(item)) return undefined;
      if ((item.placement.at ?? work.now()) < work.now() && item.state !== 'published') {
        throw refusal(
          item,
          finding('pin_in_past', say`The time it is pinned to has passed. ${remedy('move_first')}`),
        );
      }
      return { to: 'queued', set: { strikes: undefined }, code: 'released', message: 'Released.' };
    }),
);

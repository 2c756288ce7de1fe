import * as z from 'zod';
import { isPending } from '../../domain/items/item.ts';
import { changeItem, refusal } from '../changes/change-item.ts';
import { command } from '../operation.ts';
import { forceFlag } from '../scope.ts';

const setAside = (to: 'held' | 'cancelled', verb: string) =>
  command({ id: z.string(), reason: z.string().max(500).optional() }, (runtime, { id, reason }) =>
    changeItem(runtime, { id }, ({ item }) =>
      item.state === to ? undefined : { to, reason: reason ? `${verb}: ${reason}` : `${verb} by hand.` },
    ),
  );

export const hold = setAside('held', 'Held');

export const cancel = setAside('cancelled', 'Cancelled');

/** Returns a held, cancelled or expired item to its place in the queue, through the gates. */
export const release = command({ id: z.string(), force: forceFlag }, (runtime, input) =>
  changeItem(runtime, input, ({ item, work }) => {
    if (isPending(item)) return undefined;
    if ((item.placement.at ?? work.now()) < work.now() && item.state !== 'published') {
      throw refusal(item, 'The time it is pinned to has passed. First `move` it, with --at or --open.');
    }
    return { to: 'queued', set: { strikes: undefined }, reason: 'Released.' };
  }),
);

import * as z from 'zod';
import { changeItem, refusal } from '../changes/change-item.ts';
import { command } from '../operation.ts';
import { forceFlag } from '../scope.ts';
import { versionOf } from '../views.ts';

/** Lets an item go out as it now stands. Any later edit voids this. */
export const approve = command(
  {
    id: z.string(),
    version: z
      .string()
      .optional()
      .describe('The version that was read. If it has been edited since, refuse.'),
    force: forceFlag,
  },
  (runtime, { version, ...input }) =>
    changeItem(runtime, input, ({ item }) => {
      if (version !== undefined && version !== versionOf(item)) {
        throw refusal(item, 'It has been edited since you read it. Read it again before you approve it.');
      }
      return item.approved ? undefined : { set: { approved: true }, reason: 'Approved.' };
    }),
);

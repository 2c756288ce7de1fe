import * as z from 'zod';
import { changedShape, changeItem, refusal } from '../changes/change-item.ts';
import { defineOperation } from '../operation.ts';
import { forceFlag } from '../scope.ts';
import { versionOf } from '../views.ts';

export const approve = defineOperation(
  {
    name: 'approve',
    summary: 'Let an item go out as it now stands. An edit voids this.',
    details: 'It is for a channel that asks for approval.',
    scope: 'approve',
    faces: ['cli', 'http'],
    input: {
      id: z.string(),
      version: z
        .string()
        .optional()
        .describe('The version that was read. If it has been edited since, refuse.'),
      force: forceFlag,
    },
    output: changedShape,
  },
  (runtime, { version, ...input }) =>
    changeItem(runtime, input, ({ item }) => {
      if (version !== undefined && version !== versionOf(item)) {
        throw refusal(item, {
          code: 'edited_since',
          message: 'It has been edited since you read it. Read it again before you approve it.',
        });
      }
      return item.approved ? undefined : { set: { approved: true }, code: 'approved', message: 'Approved.' };
    }),
);

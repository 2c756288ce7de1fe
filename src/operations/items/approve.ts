import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import {
  type Changing,
  changeItems,
  idsShape,
  refusal,
  severalChangedShape,
} from '../changes/change-item.ts';
import { defineOperation } from '../operation.ts';
import { APPROVING, type Whole, WITHDRAWING } from '../recurring/whole.ts';
import { forceFlag } from '../scope.ts';
import { versionOf } from '../views.ts';

export const approve = defineOperation(
  {
    name: 'approve',
    summary: 'Let items go out as they now stand. An edit voids this.',
    details: 'It is for a channel that asks for approval.',
    scope: 'approve',
    faces: ['cli', 'http'],
    input: {
      ...idsShape,
      version: z
        .string()
        .optional()
        .describe('The version that was read. If it has been edited since, refuse.'),
      versions: z
        .record(z.string(), z.string())
        .optional()
        .describe('The same for several items: the version of each, by its id.'),
      withdraw: z.boolean().default(false).describe('Take an approval back, so that the item waits again.'),
      force: forceFlag,
    },
    output: severalChangedShape,
  },
  (runtime, { version, versions, withdraw, ...input }) => {
    if (version !== undefined && (input.ids?.length ?? 1) > 1) {
      const message = 'A version is that of one item. For several, give "versions".';
      throw new Failure('usage', [{ code: 'bad_argument', field: 'version', message }]);
    }
    if (versions && (version !== undefined || input.all)) {
      const message = 'It names the items that were read, so it cannot go with "version" or "all".';
      throw new Failure('usage', [{ code: 'bad_argument', field: 'versions', message }]);
    }
    // What should not go out must be stopped, whatever that does to the items that follow it.
    if (withdraw) return changeItems(runtime, { ...input, force: true }, withdrawal, WITHDRAWING);
    // Whoever has read one occurrence approves the rest only if they say the same.
    const whole: Whole = {
      ...APPROVING,
      revise: (recurrence, reached) =>
        version === undefined || version === versionOf(recurrence.pattern)
          ? APPROVING.revise(recurrence, reached)
          : recurrence,
    };
    return changeItems(
      runtime,
      input,
      ({ item }) => {
        const read = versions ? (versions[item.id] ?? '') : version;
        if (read !== undefined && read !== versionOf(item)) {
          throw refusal(item, {
            code: 'edited_since',
            message: 'It has been edited since you read it. Read it again before you approve it.',
          });
        }
        return item.approved
          ? undefined
          : { set: { approved: true }, code: 'approved', message: 'Approved.' };
      },
      whole,
    );
  },
);

const withdrawal = ({ item }: Changing) =>
  item.approved
    ? { set: { approved: undefined }, code: 'unapproved', message: 'Its approval was withdrawn.' }
    : undefined;

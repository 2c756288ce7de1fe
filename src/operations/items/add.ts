import * as z from 'zod';
import { finding } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import { timetable } from '../../domain/schedule/timetable.ts';
import type { Instant } from '../../domain/time.ts';
import { isPlaced } from '../../intake/placement.ts';
import { rowSchema } from '../../intake/row.ts';
import { admit } from '../changes/admit.ts';
import { freeTimes } from '../changes/free-times.ts';
import { rowsShape, takeIn, takenShape } from '../changes/intake.ts';
import { matchWishes, updatingShape } from '../changes/match.ts';
import type { Proposal } from '../changes/proposal.ts';
import { defineOperation } from '../operation.ts';
import { forceFlag } from '../scope.ts';

export const add = defineOperation(
  {
    name: 'add',
    summary: 'Queue items, all or none, and say when each will go out.',
    details:
      'Rows with no time fill the free slots in order. A refusal lists every problem with its row number and check. A retry is safe: a row is skipped if its id is in already, or if it was added in the last hour and is unsent. Any other repeat faces the gates.',
    scope: 'write',
    asksLimits: true,
    input: {
      ...rowsShape,
      next: z.boolean().default(false).describe('Pin each row to the earliest unpinned slot.'),
      ...updatingShape,
      force: forceFlag,
    },
    documented: { rows: z.array(rowSchema) },
    output: takenShape,
  },
  (runtime, { next, update, as, force, ...input }) =>
    takeIn(runtime, input, { force }, (batch) => {
      const freeSlots = new Map<Proposal, AsyncGenerator<Instant, undefined>>();
      return {
        match: (entries) => matchWishes(batch, entries, { update, as }),
        async admit(newcomer) {
          const { entry, proposal, stored, fields } = newcomer;
          if (!next || stored) return admit(newcomer, { update, as });
          if (isPlaced(entry.placement)) return finding('two_lanes', remedy('drop_next'));
          if (!freeSlots.has(proposal)) freeSlots.set(proposal, unpinnedTimes(proposal));
          const at = (await freeSlots.get(proposal)?.next())?.value;
          if (at === undefined)
            return finding('no_slots', say`Channel ${entry.channel.name} has no slots. ${remedy('pin')}`);
          return admit({ ...newcomer, fields: { ...fields, placement: { at } } }, { as });
        },
      };
    }),
);

export const unpinnedTimes = (proposal: Proposal) =>
  freeTimes(proposal, function* (snapshot) {
    const { now } = proposal;
    for (const { at } of timetable(snapshot.channel, snapshot, now)) if (at > now) yield at;
  });

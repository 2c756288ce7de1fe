import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import { finding } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import { end } from '../../domain/slot-run/outcomes.ts';
import { heldItem } from '../../domain/slot-run/selection.ts';
import { withSlot } from '../../runtime/stored-ledger.ts';
import { confirm } from '../../steps/settle.ts';
import { cutShort } from '../../steps/thread.ts';
import { saveSendLock } from '../../store/rows/channels.ts';
import { defineOperation } from '../operation.ts';
import { NotFound } from '../scope.ts';
import { slotSchema, slotView } from '../views.ts';

/** For when the destination will never answer. */
export const resolve = defineOperation(
  {
    name: 'resolve',
    summary: 'Settle an unconfirmed slot by hand, once you have looked at the destination.',
    scope: 'write',
    faces: ['cli', 'http'],
    input: {
      id: z.string(),
      as: z.enum(['published', 'absent']),
      uri: z.string().max(2000).optional().describe('Where the post is, for the record.'),
    },
    output: { slot: slotSchema },
  },
  async (runtime, { id, as, uri }) => {
    const resolved = await withSlot(runtime, id, async (ledger, slot) => {
      if (slot.state !== 'unconfirmed') {
        throw new Failure('refused', [
          finding('not_unconfirmed', `${id} is ${slot.state}. Only an unconfirmed slot can be resolved.`),
        ]);
      }
      const how = finding('resolved', `Resolved by hand as ${as}.`);
      const item = await heldItem(ledger, slot);
      // Whatever became of the post in doubt, those before it are out.
      if (item.posts) return cutShort(ledger, slot, item, how);
      if (as === 'published') return confirm(ledger, slot, item, uri, how);
      saveSendLock(ledger.work.tx, slot.channel, undefined);
      return end(ledger, slot, { to: 'breached', reason: 'destination_down', detail: how });
    });
    if (resolved) return { slot: slotView(resolved, runtime.face) };
    throw new NotFound(say`There is no slot "${id}". ${remedy('list_unconfirmed')}`);
  },
);

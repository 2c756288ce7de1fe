import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import type { Item } from '../../domain/items/item.ts';
import { localTime } from '../../domain/schedule/local-time.ts';
import { rowSchema } from '../../intake/row.ts';
import { readItem } from '../../store/rows/items.ts';
import type { Batch } from '../changes/batch.ts';
import { type Newcomer, rowsShape, takeIn, takenShape } from '../changes/intake.ts';
import { standingOf } from '../changes/standing.ts';
import { defineOperation } from '../operation.ts';
import { forceFlag } from '../scope.ts';

/** A replacement takes six of a transaction's hundred writes. */
const MAX_SWAPS = 16;

export const swap = defineOperation(
  {
    name: 'swap',
    summary: 'Replace queued items, all or none.',
    details:
      'It is the way to get timely posts out before they go stale. Each row names its target in "replaces", or by its "plannedFor" label, and takes its lane and place. It is safe to repeat.',
    scope: 'write',
    input: {
      ...rowsShape,
      displaced: z
        .enum(['held', 'reserve'])
        .default('held')
        .describe('What becomes of the items that are replaced.'),
      force: forceFlag,
    },
    documented: {
      rows: z.array(rowSchema.omit({ at: true, reserve: true, publishedAt: true })).max(MAX_SWAPS),
    },
    output: takenShape,
  },
  (runtime, { displaced, force, ...input }) => {
    if (input.rows.length > MAX_SWAPS) {
      throw new Failure(
        'refused',
        `A swap takes up to ${MAX_SWAPS} rows, and this has ${input.rows.length}. Split it.`,
      );
    }
    // A good item must not make way for one that a sibling in the queue would cancel.
    return takeIn(runtime, input, { force, noSiblings: true, atomic: true }, (batch) => async (newcomer) => {
      const { entry, proposal, stored, fields } = newcomer;
      if (stored)
        return 'An item has this id already. Give the replacement its own, and name its target in "replaces".';
      const standing = standingOf(entry, proposal.now);
      if (typeof standing === 'string') return standing;
      if (standing.state !== 'queued') return 'It is a draft or history, and so cannot replace anything.';
      if (entry.placement.reserve || entry.placement.at !== undefined) {
        return 'A replacement takes the lane of its target, so it cannot have "at" or "reserve".';
      }
      const target = await findTarget(batch, newcomer);
      if (typeof target === 'string') {
        batch.refuse({ itemId: entry.id, check: 'target', message: target });
        // It still faces the other checks, so that one answer lists all that is wrong.
        return proposal.add(fields, 'Added by a swap.');
      }
      const reason = `Displaced by ${entry.id} in a swap.`;
      const move =
        displaced === 'held' ? ({ to: 'held' } as const) : { set: { placement: { reserve: true } as const } };
      await proposal.move(target, { ...move, reason }, { vet: false });
      return proposal.add(
        { ...fields, placement: target.placement, rank: target.rank },
        `Swapped in for ${target.id}.`,
      );
    });
  },
);

async function findTarget({ work }: Batch, { entry, proposal }: Newcomer): Promise<Item | string> {
  const { replaces, channel, placement } = entry;
  const label = placement.plannedFor;
  let target: Item | undefined;
  if (replaces !== undefined) {
    target = await readItem(work.tx, replaces);
    if (target?.channel !== channel.name) return `Channel ${channel.name} has no item called ${replaces}.`;
  } else if (label === undefined) {
    return 'It names no target. Give "plannedFor" with the label of a queued item, or "replaces" with its id.';
  } else {
    const labelled = proposal.snapshot.items.filter(
      ({ placement: { plannedFor, at } }) => (plannedFor ?? at) === label,
    );
    const when = localTime(label, channel.timezone);
    if (labelled.length > 1) {
      const ids = labelled.slice(0, 5).map(({ id }) => id);
      return `${labelled.length} items are labelled ${when} (${ids.join(', ')}). Name one in "replaces".`;
    }
    [target] = labelled;
    if (!target) return `No queued item is labelled ${when}. \`slotline queue\` shows the labels.`;
  }
  if (target.id === entry.content.sequel_to)
    return `It is a sequel to ${target.id}, and so cannot displace it.`;
  if (target.state !== 'queued') return `Its target, ${target.id}, is ${target.state} and no longer queued.`;
  return proposal.find(target.id) ? `An earlier row replaces ${target.id} already.` : target;
}

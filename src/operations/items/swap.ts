import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import type { Item } from '../../domain/items/item.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { field, inWordsOf, remedy, type Sentence, say } from '../../domain/problems/sentence.ts';
import { isResting } from '../../domain/recurring/evergreen.ts';
import { localTime } from '../../domain/schedule/local-time.ts';
import type { Instant } from '../../domain/time.ts';
import { rowSchema } from '../../intake/row.ts';
import type { Work } from '../../runtime/work.ts';
import { readItem, readPinned } from '../../store/rows/items.ts';
import { walkLane } from '../../store/rows/queue/lanes.ts';
import { WHOLE } from '../../store/rows/queue/snapshot.ts';
import type { Batch } from '../changes/batch.ts';
import { type Newcomer, rowsShape, takeIn, takenShape } from '../changes/intake.ts';
import type { Proposal } from '../changes/proposal.ts';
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
    asksLimits: true,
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
    output: {
      ...takenShape,
      displaced: z.object({ ids: z.array(z.string()), message: z.string() }),
    },
  },
  async (runtime, { displaced, force, ...input }) => {
    if (input.rows.length > MAX_SWAPS) {
      throw new Failure('refused', [
        finding(
          'too_many_rows',
          `A swap takes up to ${MAX_SWAPS} rows, and this has ${input.rows.length}. Split it.`,
        ),
      ]);
    }
    const targets = new Map<string, Item>();
    // A good item must not make way for one that a sibling in the queue would cancel.
    const options = { force, noSiblings: true, atomic: true };
    const answer = await takeIn(runtime, input, options, (batch) => ({
      async admit(newcomer) {
        const { entry, proposal, stored, fields } = newcomer;
        if (stored)
          return finding(
            'id_taken',
            say`An item has this id already. Give the replacement its own, and name its target in ${field('replaces')}.`,
            { field: 'id' },
          );
        const standing = standingOf(entry, proposal.now);
        if ('code' in standing) return standing;
        if (standing.state !== 'queued')
          return finding('not_queued', 'It is a draft or history, and so cannot replace anything.');
        if (entry.placement.reserve || entry.placement.at !== undefined) {
          return finding(
            'two_lanes',
            say`A replacement takes the lane of its target, so it cannot have ${field('at')} or ${field('reserve')}.`,
          );
        }
        const target = await findTarget(batch, newcomer);
        if ('code' in target) {
          batch.refuse({ itemId: entry.id, check: 'target', ...target });
          // It still faces the other checks, so that one answer lists all that is wrong.
          return proposal.add(fields, finding('added', 'Added by a swap.'));
        }
        const why = finding('displaced', `Displaced by ${entry.id} in a swap.`, { other: { id: entry.id } });
        const move =
          displaced === 'held'
            ? ({ to: 'held' } as const)
            : { set: { placement: { reserve: true } as const } };
        // Its category is part of its place.
        const content = { ...fields.content, category: fields.content.category ?? target.content.category };
        targets.set(entry.id, await proposal.move(target, { ...move, ...why }, { vet: false }));
        return proposal.add(
          { ...fields, content, placement: target.placement, rank: target.rank },
          finding('swapped_in', `Swapped in for ${target.id}.`, { other: { id: target.id } }),
        );
      },
    }));
    // The batch may have been tried more than once, and only its last try counts.
    const items = answer.items.flatMap(({ id, outcome }) => (outcome === 'added' && targets.get(id)) || []);
    const message = inWordsOf(runtime.face ?? 'cli', fateOf(items));
    return { ...answer, displaced: { ids: items.map(({ id }) => id), message } };
  },
);

/** What became of the displaced items, and how to get them back. */
function fateOf(items: Item[]): Sentence {
  const ids = items.map(({ id }) => id);
  if (items.length === 0) return say`Nothing is displaced.`;
  if (items[0]?.state !== 'held') return say`Displaced to the reserve: ${ids.join(', ')}.`;
  const release = remedy(items.length === 1 ? 'release' : 'release_displaced', ids.join(' '));
  const hasPin = items.some(({ placement }) => placement.at !== undefined);
  const pins = hasPin ? say` One that was pinned has lost its slot. ${remedy('move_first')}` : '';
  return say`Displaced, and held: ${ids.join(', ')}. ${release}${pins}`;
}

async function findTarget({ work }: Batch, { entry, proposal }: Newcomer): Promise<Item | Finding> {
  const { replaces, channel, placement } = entry;
  const label = placement.plannedFor;
  let target: Item | undefined;
  if (replaces !== undefined) {
    target = await readItem(work.tx, replaces);
    if (target?.channel !== channel.name)
      return finding('no_target', `Channel ${channel.name} has no item called ${replaces}.`, {
        field: 'replaces',
      });
  } else if (label === undefined) {
    return finding(
      'no_target',
      say`It names no target. Give ${field('plannedFor')} with the label of a queued item, or ${field('replaces')} with its id.`,
    );
  } else {
    const labelled = await labelledFor(label, work, proposal);
    const when = localTime(label, channel.timezone);
    if (labelled.length > 1) {
      const ids = labelled.slice(0, 5).map(({ id }) => id);
      return finding(
        'many_targets',
        say`${labelled.length} items are labelled ${when} (${ids.join(', ')}). Name one in ${field('replaces')}.`,
      );
    }
    target = labelled[0] && (await readItem(work.tx, labelled[0].id));
    if (!target)
      return finding('no_target', say`No queued item is labelled ${when}. ${remedy('list_labels')}`);
  }
  const other = { id: target.id, state: target.state };
  const unfit = (words: string) => finding('bad_target', words, { other });
  if (target.id === entry.content.sequel_to)
    return unfit(`It is a sequel to ${target.id}, and so cannot displace it.`);
  if (target.state !== 'queued')
    return unfit(`Its target, ${target.id}, is ${target.state} and no longer queued.`);
  if (isResting(target))
    return unfit(`${target.id} is an evergreen's return, and gives way to any new item.`);
  return proposal.find(target.id) ? unfit(`An earlier row replaces ${target.id} already.`) : target;
}

/** A long queue is read whole only if nothing has the label at its front, or at that time in a lane. */
async function labelledFor(label: Instant, { tx }: Work, { snapshot, read }: Proposal): Promise<Item[]> {
  const hasLabel = ({ placement }: Item) => (placement.plannedFor ?? placement.at) === label;
  const channel = snapshot.channel.name;
  const near = [...snapshot.items, (await readPinned(tx, channel, label)) ?? []].flat();
  for await (const item of walkLane(tx, { channel, lane: 'planned', since: label, dueBy: label }))
    near.push(item);
  const found = new Map(near.filter(hasLabel).map((item) => [item.id, item]));
  return found.size > 0 ? [...found.values()] : (await read(WHOLE)).items.filter(hasLabel);
}

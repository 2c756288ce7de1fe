import * as z from 'zod';
import { checksumOf } from '../../domain/checksum.ts';
import { type Item, isPending } from '../../domain/items/item.ts';
import { takenTimes } from '../../domain/planning/snapshot.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { remedy, say, type Words } from '../../domain/problems/sentence.ts';
import { timetable } from '../../domain/schedule/timetable.ts';
import type { Instant } from '../../domain/time.ts';
import type { Entry } from '../../intake/entry.ts';
import { isPlaced } from '../../intake/placement.ts';
import { rowSchema } from '../../intake/row.ts';
import { type Newcomer, rowsShape, takeIn, takenShape } from '../changes/intake.ts';
import type { Proposal } from '../changes/proposal.ts';
import { DRAFT, type Standing, standingOf } from '../changes/standing.ts';
import { defineOperation } from '../operation.ts';
import { forceFlag } from '../scope.ts';

const ADDED = {
  queued: finding('added', 'Added to the queue.'),
  held: finding('draft', 'Imported as a draft.'),
  published: finding('history', 'Imported as history.'),
};

export const add = defineOperation(
  {
    name: 'add',
    summary: 'Queue items, all or none, and say when each will go out.',
    details:
      'Rows with no time fill the free slots in order. A refusal lists every problem with its row number and check. Rows that are in already are skipped, so it is safe to repeat.',
    scope: 'write',
    input: {
      ...rowsShape,
      next: z.boolean().default(false).describe('Pin each row to the earliest unpinned slot.'),
      update: z.boolean().default(false).describe('Let a row replace the unsent item that has its id.'),
      as: z
        .enum(['history', 'new'])
        .optional()
        .describe('Whether articles with a past date have been published.'),
      force: forceFlag,
    },
    documented: { rows: z.array(rowSchema) },
    output: takenShape,
  },
  (runtime, { next, update, as, force, ...input }) =>
    takeIn(runtime, input, { force, isUpdate: update ? isUpdate(as) : undefined }, () => {
      const freeSlots = new Map<Proposal, Generator<Instant, undefined>>();
      return async (newcomer) => {
        const { entry, proposal, stored, fields } = newcomer;
        const standing = standingOf(entry, proposal.now, as);
        if ('code' in standing) return standing;
        if (entry.replaces) return finding('not_a_swap', remedy('use_swap'), { field: 'replaces' });
        if (stored) return objectionToUpdate(newcomer, stored, update) ?? replace(newcomer, stored, standing);
        if (!next) return proposal.add({ ...fields, ...standing }, ADDED[standing.state]);

        if (isPlaced(entry.placement)) {
          return finding('two_lanes', remedy('drop_next'));
        }
        if (!freeSlots.has(proposal)) freeSlots.set(proposal, unpinnedTimes(proposal));
        const at = freeSlots.get(proposal)?.next().value;
        if (at === undefined)
          return finding('no_slots', say`Channel ${entry.channel.name} has no slots. ${remedy('pin')}`);
        return proposal.add({ ...fields, ...standing, placement: { at } }, ADDED[standing.state]);
      };
    }),
);

/** With --update, a row that was seen before still counts if it takes an unsent item back, or makes it history. */
const isUpdate = (as: 'history' | 'new' | undefined) => (entry: Entry, stored: Item) =>
  stored.state !== 'published' &&
  (stored.importedAs.at(-1) !== entry.checksum || (as === 'history' && !entry.article?.draft));

function objectionToUpdate({ entry }: Newcomer, stored: Item, update: boolean): Finding | undefined {
  const taken = (code: string, words: Words) =>
    finding(code, words, { field: 'id', other: { id: stored.id, state: stored.state } });
  if (stored.channel !== entry.channel.name)
    return taken('id_taken', `The id belongs to an item of channel ${stored.channel}. Give it another.`);
  const isOnlyPicture = stored.importedAs.includes(entry.checksum);
  if (isOnlyPicture && (!update || stored.state === 'published')) {
    const words = say`This row was imported before, with another picture at that path. ${remedy('update_picture')}`;
    return taken('picture_changed', words);
  }
  if (stored.state === 'published')
    return taken('id_taken', 'The id belongs to a published item with other content. Give it another.');
  return update
    ? undefined
    : taken('id_taken', say`An item has this id and other content. ${remedy('update')}`);
}

function replace(
  { entry, proposal, fields }: Newcomer,
  stored: Item,
  { state, publishedAt, setAside }: Standing,
) {
  const { content, dating, images } = fields;
  // Where labels pin, the stored item has a time that its row does not.
  const pinnedByLabel =
    entry.channel.plannedFor === 'pin' &&
    checksumOf(entry.placement) === checksumOf({ plannedFor: stored.placement.plannedFor });
  const placement =
    pinnedByLabel && entry.placement.plannedFor !== undefined ? stored.placement : entry.placement;
  const set = {
    content,
    placement,
    dating,
    images,
    publishedAt,
    importedAs: [...stored.importedAs.slice(0, 1), entry.checksum],
  };
  const waits = isPending(stored);
  if (state === 'published' || (state === 'held' && waits)) {
    return proposal.move(stored, { to: state, set, ...(setAside ?? ADDED[state]) });
  }
  const leavesSlot = stored.state === 'claimed' && checksumOf(placement) !== checksumOf(stored.placement);
  const finishedDraft = state === 'queued' && stored.state === 'held' && stored.setAside?.code === DRAFT.code;
  return proposal.move(stored, {
    to: leavesSlot || finishedDraft ? 'queued' : undefined,
    set,
    code: 'updated',
    message: 'Updated by an import.',
  });
}

function* unpinnedTimes({ snapshot, now }: Proposal): Generator<Instant, undefined> {
  const taken = takenTimes(snapshot);
  for (const { at } of timetable(snapshot.channel, snapshot, now)) if (at > now && !taken.has(at)) yield at;
  return undefined;
}

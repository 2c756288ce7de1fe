import { checksumOf } from '../../domain/checksum.ts';
import { type Item, isPending } from '../../domain/items/item.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { remedy, say, type Words } from '../../domain/problems/sentence.ts';
import { isPlaced } from '../../intake/placement.ts';
import { moveByRow, withOccurrences } from '../recurring/rows.ts';
import { goesOutOtherwise, isPlannedByDate, markdownFor, placementOf, seriesFor } from './article-again.ts';
import type { Newcomer } from './intake.ts';
import { formOf, gainsOccurrences, type Updating } from './match.ts';
import { DRAFT, type Standing, standingOf } from './standing.ts';

const ADDED = {
  queued: finding('added', 'Added to the queue.'),
  held: finding('draft', 'Imported as a draft.'),
  published: finding('history', 'Imported as history.'),
};

export const ROW_GONE = 'row_gone';

/** Proposes a row as a new item, or as the new form of a stored one; or says why it cannot be had. */
export async function admit(newcomer: Newcomer, { update, as }: Updating): Promise<Item | Finding> {
  const { entry, proposal, stored, fields } = newcomer;
  // An article that is in already was taken for new then, whatever day it is now.
  const standing = standingOf(entry, proposal.now, as ?? (stored && 'new'));
  if ('code' in standing) return standing;
  if (entry.replaces) return finding('not_a_swap', remedy('use_swap'), { field: 'replaces' });
  if (!stored) {
    const placement = isPlaced(fields.placement) ? fields.placement : placementOf(entry, proposal.now);
    return withOccurrences(
      proposal,
      proposal.add({ ...fields, placement, ...standing }, ADDED[standing.state]),
    );
  }
  return objectionToUpdate(newcomer, stored, update) ?? replace(newcomer, stored, standing);
}

function objectionToUpdate(
  { entry, hasNewPicture }: Newcomer,
  stored: Item,
  update = false,
): Finding | undefined {
  const taken = (code: string, words: Words) =>
    finding(code, words, { field: 'id', other: { id: stored.id, state: stored.state } });
  if (stored.channel !== entry.channel.name)
    return taken('id_taken', `The id belongs to an item of channel ${stored.channel}. Give it another.`);
  if (hasNewPicture && (!update || stored.state === 'published')) {
    const words = say`This row was imported before, with another picture, video or captions at that path. ${remedy('update_picture')}`;
    return taken('picture_changed', words);
  }
  if (gainsOccurrences(stored, entry)) return undefined;
  if (stored.state === 'published')
    return taken('id_taken', 'The id belongs to a published item with other content. Give it another.');
  if (update) return undefined;
  return formOf(stored, entry) === 'last' && goesOutOtherwise(entry, stored)
    ? taken('files_changed', say`Its name, or a file that goes with it, has changed. ${remedy('update')}`)
    : taken('id_taken', say`An item has this id and other content. ${remedy('update')}`);
}

function replace(newcomer: Newcomer, stored: Item, { state, publishedAt, setAside }: Standing) {
  const { entry, proposal, fields } = newcomer;
  const says = contentAfter(newcomer, stored);
  const placement = placementAfter(newcomer, stored);
  const set = {
    ...says,
    placement,
    publishedAt,
    importedAs: [...stored.importedAs.slice(0, 1), entry.checksum],
    row: {
      ...stored.row,
      ...fields.row,
      last: entry.written,
      first: stored.row?.first ?? stored.row?.last,
      text: says ? undefined : stored.row?.text,
    },
  };
  const isHistory = state === 'published' && stored.publishedAt === undefined;
  if (isHistory || (state === 'held' && isPending(stored)))
    return moveByRow(proposal, stored, { to: state, set, ...(setAside ?? ADDED[state]) });
  const leavesSlot = stored.state === 'claimed' && checksumOf(placement) !== checksumOf(stored.placement);
  const isBack = state !== 'held' && [DRAFT.code, ROW_GONE].includes(stored.setAside?.code ?? '');
  return moveByRow(proposal, stored, {
    to: leavesSlot || isBack ? 'queued' : undefined,
    set,
    code: 'updated',
    message:
      says && stored.approved ? 'Updated by an import, which voids its approval.' : 'Updated by an import.',
  });
}

// A file changes only what was changed in it: a new date undoes no edit made in the console, and a new text no move.

/** Nothing, if the item is to say what it says now. Its approval then stands. */
function contentAfter({ entry, fields, hasNewPicture }: Newcomer, stored: Item) {
  const { dating, images, quotes, row } = fields;
  const markdown = markdownFor(entry, stored);
  const isAsWritten = row?.files && stored.row?.last.content === entry.written.content && !hasNewPicture;
  const isEdited =
    checksumOf({ ...fields.content, markdown: stored.content.markdown }) !== checksumOf(stored.content);
  const says =
    isEdited && isAsWritten
      ? {
          content: { ...stored.content, markdown, series: seriesFor(entry, stored) },
          dating: stored.dating,
          images: stored.images,
        }
      : { content: { ...fields.content, markdown }, dating, images, quotes };
  return checksumOf([says.content, says.images]) === checksumOf([stored.content, stored.images])
    ? undefined
    : says;
}

function placementAfter({ entry, fields, proposal }: Newcomer, stored: Item) {
  const { placement, channel, written, content } = entry;
  const isRedated = content.markdown?.notBefore !== stored.content.markdown?.notBefore;
  if (isRedated && (isPlannedByDate(stored) || !isPlaced(stored.placement)))
    return placementOf(entry, proposal.now);
  if (fields.row?.files && stored.row?.last.placement === written.placement) return stored.placement;
  // Where labels pin, the stored item has a time that its row does not.
  const isPinnedByLabel =
    channel.plannedFor === 'pin' &&
    placement.plannedFor !== undefined &&
    checksumOf(placement) === checksumOf({ plannedFor: stored.placement.plannedFor });
  return isPinnedByLabel ? stored.placement : placement;
}

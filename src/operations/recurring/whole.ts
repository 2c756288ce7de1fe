import { checksumOf } from '../../domain/checksum.ts';
import { type Item, isPending, isUnsent } from '../../domain/items/item.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import type { Recurrence } from '../../domain/recurring/recurrence.ts';
import type { Instant } from '../../domain/time.ts';
import { channelNamed } from '../../settings/schema.ts';
import type { Batch } from '../changes/batch.ts';
import type { Proposal } from '../changes/proposal.ts';
import { isUnchanged, occurrencesIn, recurrenceOf } from './recurrences.ts';

/** What a change means for a recurring item as a whole. */
export interface Whole {
  reaches(item: Item, within: { recurrence: Recurrence; isNamed: boolean; now: Instant }): boolean;
  /** For the occurrences that have yet to be made. */
  revise(recurrence: Recurrence, reached: Item[]): Recurrence;
}

export const stopping = (state: 'held' | 'cancelled', why: Finding): Whole => ({
  reaches: state === 'held' ? isPending : isUnsent,
  revise(recurrence, reached) {
    const { stopped } = recurrence;
    const ids = [...new Set([...(stopped?.ids ?? []), ...reached.map(({ id }) => id)])];
    const stands = stopped && (stopped.state === 'cancelled' || state === 'held');
    return { ...recurrence, stopped: { ...(stands ? stopped : { state, why }), ids } };
  },
});

/** An occurrence that was skipped alone stays so. */
export const RESUMING: Whole = {
  reaches: ({ id, state, placement }, { recurrence: { stopped }, isNamed, now }) =>
    (placement.at ?? now) >= now && (stopped ? stopped.ids.includes(id) && state === stopped.state : isNamed),
  revise: (recurrence) => ({ ...recurrence, stopped: undefined }),
};

/** An occurrence that was edited alone needs an approval of its own. */
export const APPROVING: Whole = {
  reaches: (item, { recurrence, isNamed }) =>
    isNamed ||
    ((isPending(item) || !!recurrence.stopped?.ids.includes(item.id)) && isUnchanged(item, recurrence)),
  revise: (recurrence) => ({ ...recurrence, pattern: { ...recurrence.pattern, approved: true } }),
};

export const WITHDRAWING: Whole = {
  reaches: isUnsent,
  revise: (recurrence) => ({ ...recurrence, pattern: { ...recurrence.pattern, approved: undefined } }),
};

/** Proposes a change for the occurrences that have yet to be made, and gives those others that it reaches. */
export async function reachWhole(
  proposal: Proposal,
  recurrence: Recurrence,
  whole: Whole,
  namedId: string,
): Promise<Item[]> {
  const reached = (await occurrencesIn(proposal, recurrence.id)).filter((item) =>
    whole.reaches(item, { recurrence, isNamed: item.id === namedId, now: proposal.now }),
  );
  const revised = whole.revise(recurrence, reached);
  if (checksumOf(revised) !== checksumOf(recurrence)) proposal.recurrences.set(recurrence.id, revised);
  return reached;
}

/** The same for each recurring item among some that `all` has led to. Any other item stays in the list. */
export async function reachWholes(
  batch: Batch,
  items: Item[],
  whole: Whole,
  namedId: string,
): Promise<Item[]> {
  const reached = new Map<string, Item[]>();
  for (const item of items) {
    const proposal = await batch.proposalFor(channelNamed(batch.work.runtime.settings, item.channel));
    const recurrence = await recurrenceOf(proposal, item);
    if (!recurrence) reached.set(item.id, [item]);
    else if (!reached.has(recurrence.id))
      reached.set(recurrence.id, await reachWhole(proposal, recurrence, whole, namedId));
  }
  return [...reached.values()].flat();
}

/** For a change to one occurrence of a recurring item, which may have been meant for all. */
export function noteOthers({ problems, warnings }: Proposal, { id, state, content }: Item): void {
  const words = say`It is one occurrence, and the others stay as they are. ${remedy('reach_all')}`;
  if (content.repeat)
    (state === 'published' ? problems : warnings).push({ ...finding('one_occurrence', words), itemId: id });
}

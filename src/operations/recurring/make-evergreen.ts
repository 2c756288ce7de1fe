import type { Item } from '../../domain/items/item.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { field, say } from '../../domain/problems/sentence.ts';
import { nextTurn, whyNoReturn } from '../../domain/recurring/evergreen.ts';
import { readItem } from '../../store/rows/items.ts';
import type { Proposal } from '../changes/proposal.ts';
import { NEVER_AGAIN } from '../unpublish/mark.ts';

export type Says = Pick<Item, 'content' | 'dating' | 'images' | 'quotes'>;

/** Queues the return of a published item that has none waiting, or says why it is to have none. */
export async function makeEvergreen(
  proposal: Proposal,
  published: Item,
  says: Says,
): Promise<Item | Finding> {
  const { now, snapshot } = proposal;
  if (published.unpublished) return NEVER_AGAIN;
  const next = nextTurn({ ...published, ...says, approved: undefined }, now);
  const holder = proposal.find(next.id) ?? (await readItem(proposal.work.tx, next.id));
  if (holder) {
    const isOurs = holder.origin?.id === next.origin?.id;
    return makeEvergreen(proposal, isOurs ? holder : { ...published, origin: next.origin }, says);
  }
  const ended = whyNoReturn(next, snapshot.channel, now);
  if (ended)
    return finding('never_returns', say`With this ${field('evergreen')} it would not return. ${ended}`);
  if (!published.origin && !published.content.evergreen)
    proposal.annotate(published.id, { origin: { id: published.id, recordKey: published.recordKey } });
  return proposal.include({ ...next, dating: says.dating });
}

import type { Item } from '../../domain/items/item.ts';
import { loadRules } from '../../domain/recurring/load-rules.ts';
import { occurrenceOn } from '../../domain/recurring/recurrence.ts';
import type { Proposal } from '../changes/proposal.ts';
import { NEVER_AGAIN } from '../unpublish/mark.ts';
import { beginRecurrence } from './recurrences.ts';

/** Starts the rule that a published item's row has gained. The next occurrence is made now, for the gates to judge. */
export async function recurAfter(proposal: Proposal, first: Item): Promise<Item | undefined> {
  const { id, recordKey, unpublished } = first;
  if (unpublished) return void proposal.warnings.push({ ...NEVER_AGAIN, itemId: id });
  await beginRecurrence(proposal, { ...first, approved: undefined });
  const begun = proposal.recurrences.get(id);
  if (!begun) return undefined;
  proposal.annotate(id, { origin: { id, recordKey } });
  const { now, snapshot } = proposal;
  const { channel } = snapshot;
  const { unmade, withNext } = await loadRules();
  // The rule's start is still to come if the row has been given a later time too.
  const open = withNext({ ...begun, made: [] }, channel.timezone, now);
  const occasion = unmade(open, channel.timezone, now).next().value;
  if (!occasion) return undefined;
  proposal.recurrences.set(id, withNext({ ...open, made: [occasion.reading] }, channel.timezone, now));
  return proposal.include(occurrenceOn(occasion, open, channel, now));
}

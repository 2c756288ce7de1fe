import { checksumOf } from '../../domain/checksum.ts';
import type { Problem } from '../../domain/errors.ts';
import { clashesOf } from '../../domain/recurring/clashes.ts';
import type { Recurrence } from '../../domain/recurring/recurrence.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listPinned } from '../../store/rows/items.ts';
import type { Proposal } from '../changes/proposal.ts';

const timesOf = ({ rule, stopped, pattern }: Recurrence) =>
  checksumOf([rule, !stopped, pattern.content.expiresAt]);

/** A proposal's clashes with recurring items. Only one that gives a rule new times pays for reading every pin. */
export async function ruleClashes(proposal: Proposal): Promise<Problem[]> {
  const { snapshot, recurrences, work, now } = proposal;
  const stored = new Map(snapshot.recurrences.map((each) => [each.id, each]));
  const isRetimed = (recurrence: Recurrence) => {
    const before = stored.get(recurrence.id);
    return before !== recurrence && (!before || timesOf(before) !== timesOf(recurrence));
  };
  const all = [...new Map([...stored, ...recurrences]).values()];
  const rules = { changed: all.filter(isRetimed), others: all.filter((each) => !isRetimed(each)) };
  const reader = new Transaction(work.runtime.store, { readOnly: true });
  const pinned = rules.changed.length > 0 ? await listPinned(reader, snapshot.channel.name) : [];
  const pins = {
    changed: proposal.changed.filter(({ state }) => state === 'queued'),
    others: pinned.filter(({ id }) => !proposal.find(id)),
  };
  return clashesOf(rules, pins, snapshot.channel, now);
}

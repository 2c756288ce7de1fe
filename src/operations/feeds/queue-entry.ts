import { checksumOf } from '../../domain/checksum.ts';
import { Failure } from '../../domain/errors.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { canonicalSource } from '../../domain/text/canonical-url.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readItem } from '../../store/rows/items.ts';
import { takeIn } from '../changes/intake.ts';
import { unpinnedTimes } from '../items/add.ts';

export const ALREADY_IN = finding('already_in', 'It is in the channel already.');

/** It comes from the link, so that a read which is repeated, or two feeds with one entry, make one item. */
export const entryId = (channel: string, link: string): string =>
  `feed-${checksumOf([channel, canonicalSource(link)]).slice(0, 12)}`;

/** What an entry's items share, where its feed has several channels. */
export const entryGroup = (link: string): string =>
  `feed-${checksumOf([canonicalSource(link)]).slice(0, 12)}`;

/** Whether the channel, by any of its names, has an item for the link. One that was cancelled counts. */
export async function hasEntry(
  { store }: Runtime,
  { name, formerly }: Channel,
  link: string,
): Promise<boolean> {
  const tx = new Transaction(store);
  const items = await Promise.all([name, ...formerly].map((each) => readItem(tx, entryId(each, link))));
  return items.some(Boolean);
}

/** Makes one row a due item, through the gates; or says why not. `how` begins its trail, or is why it is held. */
export async function queueEntry(
  runtime: Runtime,
  channel: Channel,
  { group, ...row }: { id: string; text: string; source: object; group?: string },
  how: Finding,
  isHeld: boolean,
) {
  const input = { rows: [{ data: row }], unreadable: [], channel: channel.name };
  try {
    const { items } = await takeIn(runtime, input, {}, () => ({
      async admit({ proposal, stored, fields }) {
        if (stored) return ALREADY_IN;
        if (isHeld) return proposal.add({ ...fields, group, state: 'held', setAside: how }, how);
        // Where labels pin, one that has passed would hold the item.
        const placement =
          channel.plannedFor === 'pin'
            ? { at: (await unpinnedTimes(proposal).next()).value }
            : { plannedFor: proposal.now };
        return proposal.add({ ...fields, group, placement }, how);
      },
    }));
    const [added] = items.flatMap(({ outcome, ...item }) => (outcome === 'added' ? [item] : []));
    return added ?? ALREADY_IN;
  } catch (error) {
    const [problem] = error instanceof Failure && error.kind === 'refused' ? error.problems : [];
    if (!problem) throw error;
    return problem;
  }
}

import type { Item } from '../items/item.ts';
import { categoryAt } from '../schedule/categories.ts';
import type { Channel } from '../schedule/channel.ts';
import type { Draw, Ledger } from './ledger.ts';
import type { Slot } from './slot.ts';

/** What a slot is looking for. */
export type Role = 'first_choice' | 'substitute';

/** Where a slot looks after its pin, in order. No item is in two draws, and none is labelled for later: no theft. */
function drawsFor({ at, oneOff }: Slot, channel: Channel, role: Role): Draw[] {
  if (oneOff) return [];
  const category = categoryAt(channel, at);
  const labelled: Draw[] =
    channel.plannedFor === 'keep'
      ? [
          { lane: 'planned', category, since: at, dueBy: at },
          { lane: 'planned', category, dueBy: at - 1 },
        ]
      : [{ lane: 'planned', category, dueBy: at }];
  const firstChoices: Draw[] = [
    ...labelled,
    { lane: 'open', category },
    { lane: 'evergreen', category, dueBy: at },
  ];
  // A category's own reserve comes first, and then the one that belongs to none.
  const reserves = [...new Set([category, undefined])].map(
    (category): Draw => ({ lane: 'reserve', category }),
  );
  return role === 'substitute' ? [...firstChoices, ...reserves] : firstChoices;
}

/** All that a slot may take, best first. It is read only as far as the caller goes. */
export async function* pool(ledger: Ledger, slot: Slot, role: Role): AsyncGenerator<Item> {
  const pinned = await ledger.pinnedTo(slot);
  if (pinned) yield pinned;
  for (const draw of drawsFor(slot, ledger.channel, role)) yield* ledger.draw(draw);
}

export const hasStock = async (ledger: Ledger, slot: Slot): Promise<boolean> =>
  !(await pool(ledger, slot, 'substitute').next()).done;

/** Up to `limit` of the items that the slot could take, if only they were approved. */
export async function awaitingApproval(
  ledger: Ledger,
  slot: Slot,
  role: Role,
  limit: number,
): Promise<Item[]> {
  if (!ledger.channel.approval) return [];
  const pinned = await ledger.pinnedTo(slot);
  const items = pinned && !pinned.approved ? [pinned] : [];
  for (const draw of drawsFor(slot, ledger.channel, role)) {
    for await (const item of ledger.draw({ ...draw, unapproved: true })) {
      if (items.push(item) >= limit) return items;
    }
  }
  return items;
}

import { gateNamed } from '../gates/index.ts';
import type { Item } from '../items/item.ts';
import { listed } from '../notices/notice.ts';
import { cadenceTimes } from '../schedule/cadence.ts';
import type { Instant } from '../time.ts';
import type { Ledger } from './ledger.ts';
import type { Slot } from './slot.ts';

/**
 * Of queued siblings the first to go out wins. Those that would be refused at their own turn are cancelled now,
 * while there is time to replace them. One whose turn is far enough off, or that has none, stays.
 */
export async function cancelSiblings(ledger: Ledger, slot: Slot, published: Item): Promise<void> {
  const cancelled: string[] = [];
  const cancelIfRefused = async (item: Item, sendAt: Instant): Promise<boolean> => {
    const objections = await ledger.objections(item, sendAt);
    const objection = objections.find(({ check }) => gateNamed(check)?.cancelsSiblings);
    if (objection?.action !== 'hold') return false;
    await ledger.makeRoom();
    ledger.moveItem(item, { to: 'cancelled', slotId: slot.id, ...objection });
    cancelled.push(item.id);
    return true;
  };

  const unpinned = new Set<string>();
  for await (const item of ledger.possibleSiblings(published)) {
    const { at, reserve } = item.placement;
    if (at !== undefined) await cancelIfRefused(item, at);
    else if (!reserve) unpinned.add(item.id);
  }
  if (unpinned.size > 0) {
    await walkTurns(ledger, slot, async (item, at) => {
      const isGone = unpinned.delete(item.id) && (await cancelIfRefused(item, at));
      return unpinned.size === 0 ? 'stop' : isGone ? 'gone' : 'stays';
    });
  }
  if (cancelled.length === 0) return;
  ledger.notify(
    slot,
    'siblings_cancelled',
    `${published.id} went out, so its queued siblings are cancelled: ${listed(cancelled, 20)}.`,
  );
}

type Visit = (item: Item, at: Instant) => Promise<'stays' | 'gone' | 'stop'>;

/** Deals the lanes out to the slots after `from`, as far as `siblingWindow`. An item that is gone takes no slot. */
async function walkTurns(ledger: Ledger, from: Slot, visit: Visit): Promise<void> {
  const end = ledger.now() + ledger.channel.siblingWindow;
  const [planned, open] = (['planned', 'open'] as const).map(async function* (lane) {
    yield* ledger.lane(lane, { ...from, at: end });
  }) as [AsyncGenerator<Item, undefined>, AsyncGenerator<Item, undefined>];
  const pinned = new Set(await ledger.pinTimes(end));
  let labelled = (await planned.next()).value;
  for (const at of cadenceTimes(ledger.channel, from.at + 1)) {
    if (at > end) return;
    if (pinned.has(at)) continue;
    for (let outcome = 'gone'; outcome === 'gone'; ) {
      const isDue = labelled !== undefined && (labelled.placement.plannedFor ?? 0) <= at;
      const item = isDue ? labelled : (await open.next()).value;
      if (isDue) labelled = (await planned.next()).value;
      if (!item && !labelled) return;
      outcome = item ? await visit(item, at) : 'stays';
      if (outcome === 'stop') return;
    }
  }
}

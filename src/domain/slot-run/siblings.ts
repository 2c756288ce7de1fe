import { gateNamed } from '../gates/index.ts';
import type { Item } from '../items/item.ts';
import { listed } from '../notices/notice.ts';
import { cadenceTimes } from '../schedule/cadence.ts';
import { type Category, categoriesOf, slotCategoryOf, weekOf } from '../schedule/categories.ts';
import type { Instant } from '../time.ts';
import type { Draw, Ledger } from './ledger.ts';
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

  const unpinned = new Map<Category, Set<string>>();
  for await (const item of ledger.possibleSiblings(published)) {
    const { at, reserve } = item.placement;
    const category = slotCategoryOf(item, ledger.channel);
    if (at !== undefined) await cancelIfRefused(item, at);
    else if (!reserve) unpinned.set(category, (unpinned.get(category) ?? new Set()).add(item.id));
  }
  // The store and the planner find siblings in different orders, and must cancel them in the same.
  for (const category of categoriesOf(ledger.channel)) {
    const ids = unpinned.get(category);
    if (!ids) continue;
    await walkTurns(ledger, slot, category, async (item, at) => {
      const isGone = ids.delete(item.id) && (await cancelIfRefused(item, at));
      return ids.size === 0 ? 'stop' : isGone ? 'gone' : 'stays';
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

/** Deals a category's lanes out to its slots after `from`, as far as `siblingWindow`. An item that is gone takes no slot. */
async function walkTurns(ledger: Ledger, from: Slot, category: Category, visit: Visit): Promise<void> {
  const end = ledger.now() + ledger.channel.siblingWindow;
  const nextOverdue = reader(ledger, { lane: 'planned', category, dueBy: from.at });
  const nextAhead = reader(ledger, { lane: 'planned', category, since: from.at + 1, dueBy: end });
  const nextOpen = reader(ledger, { lane: 'open', category });
  const pinned = new Set(await ledger.pinTimes(end));
  const labelOf = ({ placement }: Item) => placement.plannedFor ?? 0;
  const due: Item[] = [];
  const takeOnLabel = (at: Instant) => {
    const index = ledger.channel.plannedFor === 'keep' ? due.findIndex((item) => labelOf(item) === at) : -1;
    return index < 0 ? undefined : due.splice(index, 1)[0];
  };
  let ahead = await nextAhead();
  for (const at of cadenceTimes(weekOf(ledger.channel, category), from.at + 1)) {
    if (at > end) return;
    if (pinned.has(at)) continue;
    for (; ahead && labelOf(ahead) <= at; ahead = await nextAhead()) due.push(ahead);
    for (let outcome = 'gone'; outcome === 'gone'; ) {
      const item = takeOnLabel(at) ?? (await nextOverdue()) ?? due.shift() ?? (await nextOpen());
      if (!item && !ahead) return;
      outcome = item ? await visit(item, at) : 'stays';
      if (outcome === 'stop') return;
    }
  }
}

/** Gives the items of a draw, one at each call. */
function reader(ledger: Ledger, draw: Draw): () => Promise<Item | undefined> {
  const items = (async function* (): AsyncGenerator<Item, undefined> {
    yield* ledger.draw(draw);
  })();
  return async () => (await items.next()).value;
}

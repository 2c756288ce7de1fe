import { type Finding, finding } from '../problems/finding.ts';
import { field, remedy, say } from '../problems/sentence.ts';
import { categoryAt } from '../schedule/categories.ts';
import { someOf } from '../text/one-of.ts';
import type { Ledger } from './ledger.ts';
import { awaitingApproval, type Role } from './pool.ts';
import type { Slot } from './slot.ts';

/** Counting stops here, so that a slot's cost does not grow with the stock. */
const MOST_COUNTED = 20;

/** Why a slot found nothing to send. `passedOver` is whether it met an item that had to wait. */
export async function whyNoStock(
  ledger: Ledger,
  slot: Slot,
  role: Role,
  passedOver: boolean,
): Promise<Finding> {
  const ids = (await awaitingApproval(ledger, slot, role, MOST_COUNTED + 1)).map(({ id }) => id);
  const why = (opening: string) => {
    if (ids.length === 0) return finding('no_stock', opening);
    const count = ids.length > MOST_COUNTED ? `More than ${MOST_COUNTED}` : ids.length;
    const awaits = `${count} ${count === 1 ? 'item awaits' : 'items await'} approval (${someOf(ids)}).`;
    return finding('no_stock', say`${opening} ${awaits} ${remedy('approve_waiting')}`, { check: 'approval' });
  };
  if (slot.oneOff) return why('Its pinned item is not ready to go out.');
  if (passedOver || ids.length > 0) return why('What is in stock may not go out yet.');
  const category = categoryAt(ledger.channel, slot.at);
  if (category) {
    const none = `This slot takes the category "${category}", and no item of it is in stock.`;
    return finding(
      'no_stock',
      say`${none} Add one with that ${field('category')}, or keep some in the reserve.`,
    );
  }
  if (role === 'first_choice') return why('There is no first choice.');
  return why('No eligible item is in stock, and none is ever taken from a later slot.');
}

import type { Item } from '../../domain/items/item.ts';
import { loadRules } from '../../domain/recurring/load-rules.ts';
import { occurrenceOn } from '../../domain/recurring/recurrence.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Instant } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readItem } from '../../store/rows/items.ts';
import { listRecurrences } from '../../store/rows/recurrences.ts';

/**
 * For each rule, the occurrences whose time has passed since an export, and which it was too early to hold. Left off
 * the record, their posts would come back as history, and the gates would take every later one for a repeat of those.
 */
export async function occurrencesSince(
  { store, clock }: Runtime,
  channel: Channel,
  exportedAt: Instant,
): Promise<Item[][]> {
  const tx = new Transaction(store, { readOnly: true });
  const lists: Item[][] = [];
  for (const recurrence of await listRecurrences(tx, channel.name)) {
    // The keeper may have moved `next` on, if this is not the first try.
    const whole = { ...recurrence, made: [recurrence.rule.start], next: recurrence.rule.start };
    const { unmade } = await loadRules();
    const list: Item[] = [];
    for (const occasion of unmade(whole, channel.timezone, exportedAt)) {
      if (occasion.at > clock.now()) break;
      const item = occurrenceOn(occasion, recurrence, channel, exportedAt);
      if (!(await readItem(tx, item.id))) list.push(item);
    }
    lists.push(list);
  }
  return lists;
}

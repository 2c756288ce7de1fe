import { finding } from '../../domain/problems/finding.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listItems } from '../../store/rows/items.ts';
import { allChannels } from '../scope.ts';

export const ifRenamed = (name: string): string =>
  `If it was renamed, give the new channel the setting "formerly: ${name}", and its stock and history come along.`;

const IDS_NAMED = 3;

/** The stock that waits in channels that have left the settings, where nothing will send it. */
export async function strandedStock(runtime: Runtime) {
  const found = [];
  for (const { name } of (await allChannels(runtime)).filter(({ removed }) => removed)) {
    const queued = await listItems(new Transaction(runtime.store, { readOnly: true }), name, 'queued');
    if (queued.length === 0) continue;
    const count = queued.length === 1 ? '1 queued item is' : `${queued.length} queued items are`;
    const ids = queued.slice(0, IDS_NAMED).map(({ id }) => id);
    if (queued.length > IDS_NAMED) ids.push(`and ${queued.length - IDS_NAMED} more`);
    found.push({
      what: `${count} stranded in channel ${name}, which is no longer in the settings: ${ids.join(', ')}.`,
      fix: `${ifRenamed(name)} Otherwise put it back, or cancel them.`,
    });
  }
  return found;
}

export const strandedWarnings = async (runtime: Runtime) =>
  (await strandedStock(runtime)).map(({ what, fix }) => finding('stranded_stock', `${what} ${fix}`));

import type { Recurrence } from '../../domain/recurring/recurrence.ts';
import type { Work } from '../../runtime/work.ts';
import { readItem } from '../../store/rows/items.ts';
import { readRecurrence, saveRecurrence } from '../../store/rows/recurrences.ts';

/**
 * As with an item, the store's stands. If the same row was imported again, it takes the older record key, from which
 * the keys of whatever has gone out were derived.
 */
export async function restoreRecurrence({ tx }: Work, channel: string, exported: Recurrence): Promise<void> {
  const stored = await readRecurrence(tx, channel, exported.id);
  if (stored) {
    if (exported.recordKey < stored.recordKey)
      saveRecurrence(tx, channel, { ...stored, recordKey: exported.recordKey });
    return;
  }
  // Its first occurrence came earlier in the export, unless the store has other content under that id.
  const first = await readItem(tx, exported.id);
  if (first?.channel === channel && (first.content.repeat || first.recordKey === exported.recordKey))
    saveRecurrence(tx, channel, exported);
}

import { MIGRATIONS } from './list/index.ts';
import type { RowKind } from './migration.ts';

/** The data of a row or an exported record, which was written at `format`, in today's shape. */
export function upgrade(kind: RowKind, data: unknown, format: number): unknown {
  let upgraded = data;
  for (const { format: next, rows } of MIGRATIONS) {
    if (next <= format) continue;
    upgraded = rows[kind]?.(upgraded as never) ?? upgraded;
    // The first entry of an item's trail rides on the item.
    if (kind === 'item' && rows.itemEvent) {
      const item = upgraded as { added: never };
      upgraded = { ...item, added: rows.itemEvent(item.added) };
    }
  }
  return upgraded;
}

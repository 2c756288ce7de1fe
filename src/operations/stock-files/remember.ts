import { checksumOf } from '../../domain/checksum.ts';
import type { Item } from '../../domain/items/item.ts';
import type { Provenance } from '../../domain/items/provenance.ts';
import type { StockFiles } from '../../intake/stock-files.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { transact } from '../../runtime/work.ts';
import { readItem, replaceItem } from '../../store/rows/items.ts';

/** What items are to remember of their rows, by id, with what each remembered when that was decided. */
export type Notes = Map<string, { was?: Provenance; row: Provenance }>;

/** A row that is copied from file to file is remembered in the latest few. */
const FILES_KEPT = 5;
const AT_ONCE = 30;

/** The files that hold an item's row, now that these have been read and it was found in `foundIn`, or in none. */
export function filesAfter(stock: StockFiles, item: Item | undefined, foundIn: string | undefined): string[] {
  const before = item?.row?.files ?? [];
  // Standard input may be any file, and so says nothing of the others.
  if (stock.files.size === 0) return before;
  const files = before.filter((path) => path === foundIn || (!stock.files.has(path) && stock.exists(path)));
  return (foundIn === undefined || files.includes(foundIn) ? files : [...files, foundIn]).slice(-FILES_KEPT);
}

/** Writes the notes that say something new. They change nothing that an item says or does, so they leave no trail. */
export async function remember(runtime: Runtime, notes: Notes): Promise<void> {
  const isSame = (a?: Provenance, b?: Provenance) => checksumOf([a]) === checksumOf([b]);
  const news = [...notes].filter(([, { was, row }]) => !isSame(was, row));
  for (let done = 0; done < news.length; done += AT_ONCE) {
    const part = news.slice(done, done + AT_ONCE);
    await transact(runtime, async (work) => {
      const items = await Promise.all(part.map(([id]) => readItem(work.tx, id)));
      for (const [index, [, { was, row }]] of part.entries()) {
        const item = items[index];
        if (!item || !isSame(item.row, was)) continue;
        await work.commitIfFull();
        replaceItem(work.tx, item, { ...item, row, importedIn: undefined });
      }
    });
  }
}

import type { OldForm } from '../../domain/corrections/evidence.ts';
import { grouped } from '../../domain/corrections/pair.ts';
import { type Item, isUnsent } from '../../domain/items/item.ts';
import type { StockFiles } from '../../intake/stock-files.ts';

/** How an item that no row matches stands to the files that are being read. */
export interface Belonging {
  from: OldForm['from'];
  /** The file among them that held its row, if that is known. */
  file?: string;
  /** Set if its row has left them, or may have: no other file is known to have it still. */
  hasGone?: boolean;
}

/** An item whose row is still there, and the file that it is in now. */
export interface Kept {
  item: Item;
  file?: string;
}

/** Whether a path is one of those being read, or an article that has left a folder that is. */
export const isRead = (stock: StockFiles, { content }: Item, path: string): boolean =>
  stock.files.has(path) ||
  (content.markdown !== undefined &&
    stock.folders.some((folder) => path.startsWith(folder)) &&
    !stock.exists(path));

/** Tells, of each item of a channel that no row matches, whether its row was in these files. */
export function belongings(stock: StockFiles, unmatched: Item[], kept: Kept[]): Map<Item, Belonging> {
  const heirOf = heirs(stock, unmatched, kept);
  // Format 1 and standard input name no file, but the rows of one import were added in one instant.
  const imports = new Map(kept.map(({ item, file }) => [item.added.at, file]));

  function belongingOf(item: Item): Belonging | undefined {
    if (item.importedAs.length === 0 || (item.row && !item.row.files)) return undefined;
    const files = item.row?.files ?? [];
    const elsewhere = files.some((path) => !stock.files.has(path) && stock.exists(path));
    const own = files.find((path) => isRead(stock, item, path));
    if (own) return elsewhere ? { from: 'probably', file: own } : { from: 'these', file: own, hasGone: true };
    const heir = files.find((path) => heirOf.has(path));
    if (heir !== undefined) {
      // The file that it came from has been moved here, or else copied.
      const file = heirOf.get(heir);
      return elsewhere || !file ? { from: 'probably', file } : { from: 'these', file, hasGone: true };
    }
    if (elsewhere) return undefined;
    if (files.length === 0 && imports.has(item.added.at))
      return { from: 'probably', file: imports.get(item.added.at), hasGone: true };
    return isUnsent(item) ? { from: 'perhaps' } : undefined;
  }

  const found = new Map<Item, Belonging>();
  for (const item of unmatched) {
    const belonging = belongingOf(item);
    if (belonging) found.set(item, belonging);
  }
  return found;
}

/** For each other file, the one being read that holds at least half of its rows, or of its unsent rows. */
function heirs(stock: StockFiles, unmatched: Item[], kept: Kept[]): Map<string, string | undefined> {
  const othersOf = ({ row }: Item) => (row?.files ?? []).filter((path) => !stock.files.has(path));
  const left = grouped(unmatched, othersOf);
  const found = new Map<string, string | undefined>();
  for (const [path, held] of grouped(kept, ({ item }) => othersOf(item))) {
    const rest = left.get(path) ?? [];
    const unsentHeld = held.filter(({ item }) => isUnsent(item)).length;
    if (held.length >= rest.length || (unsentHeld > 0 && unsentHeld >= rest.filter(isUnsent).length))
      found.set(path, held[0]?.file);
  }
  return found;
}

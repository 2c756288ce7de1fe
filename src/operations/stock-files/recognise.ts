import { grouped } from '../../domain/corrections/pair.ts';
import type { Item } from '../../domain/items/item.ts';
import { keyOfWritten } from '../../domain/items/provenance.ts';
import type { Entry } from '../../intake/entry.ts';
import { formOf, isOnlyRetimed } from '../changes/match.ts';

/** The item that a row is, and which of its rows it equals. A row with an id may equal neither. */
export interface Recognised {
  item: Item;
  form?: 'last' | 'first';
}

/**
 * Finds the rows of one channel that have been imported before, each to an item of its own. `zones` are the time
 * zones that the channel has had.
 */
export function recognise(entries: Entry[], items: Item[], zones: string[]): Map<Entry, Recognised> {
  const formerChecksums = formerChecksumsAmong(items, zones);
  const found = new Map<Entry, Recognised>();
  const unclaimed = new Map(items.map((item) => [item.id, item]));
  const claim = (entry: Entry, item: Item, form: Recognised['form']) => {
    found.set(entry, { item, form });
    unclaimed.delete(item.id);
  };
  const formIn = (item: Item, entry: Entry) => {
    const form = formOf(item, entry);
    if (form || item.row) return form;
    const former = formerChecksums(entry);
    const [first = '', last = first] = item.importedAs;
    return former.includes(last) ? 'last' : former.includes(first) ? 'first' : undefined;
  };

  for (const entry of entries) {
    const item = unclaimed.get(entry.id);
    const form = item && formIn(item, entry);
    if (item && (entry.givenId || form === 'last' || (form && isOnlyRetimed(item, entry))))
      claim(entry, item, form);
  }
  const byForm = grouped([...unclaimed.values()], ({ row, importedAs }) => [
    ...importedAs,
    ...[row?.last, row?.first].flatMap((form) => (form ? keyOfWritten(form) : [])),
  ]);
  // A file may hold a row's correction and also its first form, which is then a row of its own.
  for (const wanted of ['last', 'first'] as const) {
    for (const entry of entries) {
      if (found.has(entry) || entry.givenId || byForm.size === 0) continue;
      const item = [entry.checksum, keyOfWritten(entry.written), ...formerChecksums(entry)]
        .flatMap((key) => byForm.get(key) ?? [])
        .find((item) => unclaimed.has(item.id) && formIn(item, entry) === wanted);
      if (item) claim(entry, item, wanted);
    }
  }
  return found;
}

/** An item of format 1 is known only by checksums that hold its channel's name and zone, as they were then. */
function formerChecksumsAmong(items: Item[], zones: string[]): (entry: Entry) => string[] {
  const names = new Set(
    items.flatMap(({ row, importedIn, channel }) => (row ? [] : (importedIn ?? channel))),
  );
  const known = new Map<Entry, string[]>();
  return (entry) => {
    const checksums =
      known.get(entry) ?? [...names].flatMap((name) => zones.map((zone) => entry.checksumIn(name, zone)));
    known.set(entry, checksums);
    return checksums;
  };
}

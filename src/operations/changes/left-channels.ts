import type { Problem } from '../../domain/errors.ts';
import type { Item } from '../../domain/items/item.ts';
import { keyOfWritten } from '../../domain/items/provenance.ts';
import type { Entry } from '../../intake/entry.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listItems } from '../../store/rows/items.ts';
import { ifRenamed } from '../channels/stranded.ts';
import { allChannels } from '../scope.ts';

/**
 * Refuses new rows that a channel which has left the settings already has. It was probably renamed, and the gates,
 * which know one channel each, would let the same post out to the same account again.
 */
export async function inLeftChannels(runtime: Runtime, entries: Entry[]): Promise<Problem[]> {
  if (entries.length === 0) return [];
  const problems: Problem[] = [];
  for (const { name } of (await allChannels(runtime)).filter(({ removed }) => removed)) {
    const items = await listItems(new Transaction(runtime.store, { readOnly: true }), name);
    const twinOf = twins(items.filter(({ state }) => state !== 'cancelled'));
    const doubled = entries.filter((entry) => twinOf(entry, name));
    const [first] = doubled;
    const twin = first && twinOf(first, name);
    if (!twin) continue;
    const more = doubled.length > 1 ? `, as it has ${doubled.length - 1} more of these rows` : '';
    problems.push({
      ...first.origin,
      code: 'in_removed_channel',
      check: 'duplicate',
      other: { id: twin.id, state: twin.state },
      message: `Channel ${name}, which is no longer in the settings, has this already (${twin.id}, ${twin.state})${more}. ${ifRenamed(name)} If it published somewhere else, put it back with "slots: []".`,
    });
  }
  return problems;
}

function twins(items: Item[]): (entry: Entry, channel: string) => Item | undefined {
  const saying = ({ content: { text, images, video, repost } }: Item | Entry) =>
    JSON.stringify([text, images, video, repost]);
  const index = new Map<string, Item>();
  for (const item of items) {
    const forms = [item.row?.first, item.row?.last].flatMap((form) => (form ? keyOfWritten(form) : []));
    for (const key of [saying(item), ...forms, ...item.importedAs]) index.set(key, item);
  }
  return (entry, channel) => {
    // A repeat on purpose is doubled only if it is the very row, from a file that is being read again.
    if (index.size === 0 || (entry.content.allowRepeat && entry.origin.file === undefined)) return undefined;
    return (
      (entry.content.allowRepeat ? undefined : index.get(saying(entry))) ??
      index.get(keyOfWritten(entry.written)) ??
      index.get(entry.checksumIn(channel, entry.channel.timezone))
    );
  };
}

import { grouped, type Pairing } from '../../domain/corrections/pair.ts';
import { ITEM_STATES, type Item, isUnsent } from '../../domain/items/item.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Entry } from '../../intake/entry.ts';
import type { StockFiles } from '../../intake/stock-files.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { readFormerZones, readHorizon } from '../../store/rows/channels.ts';
import { listItems } from '../../store/rows/items.ts';
import type { Batch } from '../changes/batch.ts';
import { type Match, matchById } from '../changes/match.ts';
import { asRowsSee } from '../recurring/rows.ts';
import { belongings, isRead } from './belonging.ts';
import { type Correctable, findCorrections } from './corrections.ts';
import { type Recognised, recognise } from './recognise.ts';

/** How the files' rows stand to the stored items. A row that is in neither map is new. */
export interface Comparison {
  /** What each row's own id leads to. */
  byId: Match[];
  recognised: Map<Entry, Recognised>;
  corrections: Map<Entry, Pairing<Correctable>>;
  /** The ids of the items that a row is, or corrects, or has left behind. */
  claimed: Set<string>;
  /** The items whose rows have left the files, or may have, and which no row clearly corrects. */
  gone: Correctable[];
}

export async function compareWithStore(
  batch: Batch,
  entries: Entry[],
  stock: StockFiles,
  { sync }: { sync: boolean },
): Promise<Comparison> {
  const { tx, runtime } = batch.work;
  const byId = await matchById(batch, entries);
  const comparison: Comparison = {
    byId,
    recognised: new Map(),
    corrections: new Map(),
    claimed: new Set(),
    gone: [],
  };
  // Equal rows are one item, so the first stands for them all.
  const firsts = new Map(
    entries.map((entry, index) => [entry.id, { entry, match: byId[index] }] as const).reverse(),
  );
  const byChannel = grouped([...firsts.values()].reverse(), ({ entry }) => [entry.channel]);

  for (const [channel, rows] of byChannel) {
    // Proposing comes first, since it holds the revision that everything read here then depends on.
    await batch.proposalFor(channel);
    const needsAll = rows.some(({ entry, match }) => !entry.givenId && !match?.isIn);
    const listed = await (needsAll ? listItems(tx, channel.name) : listUnsent(tx, channel));
    const seen = await asRowsSee(tx, listed);
    const named = rows.flatMap(({ match }) => (match?.stored?.channel === channel.name ? match.stored : []));
    const items = [...new Map([...seen, ...named].map((item) => [item.id, item])).values()];
    const own = new Set(rows.map(({ entry }) => entry));
    const inOrder = entries.filter((entry) => own.has(entry));
    compareChannel(comparison, inOrder, items, await zonesOf(tx, channel), stock);
  }
  // Rows that name their channels can leave one altogether.
  const mayHaveLeft = sync || entries.some(({ namesChannel }) => namesChannel);
  for (const channel of mayHaveLeft ? runtime.settings.channels.values() : []) {
    for (const item of byChannel.has(channel) ? [] : await asRowsSee(tx, await listUnsent(tx, channel))) {
      const { namesChannel, files = [] } = item.row ?? {};
      if (namesChannel && files.length > 0 && files.every((path) => isRead(stock, item, path)))
        comparison.gone.push({ item, from: 'these', file: files[0], hasGone: true });
    }
  }
  return comparison;
}

function compareChannel(
  comparison: Comparison,
  entries: Entry[],
  items: Item[],
  zones: string[],
  stock: StockFiles,
) {
  const recognised = recognise(entries, items, zones);
  const rows = entries.map((entry) => ({
    entry,
    file: stock.pathOf(entry.origin.file),
    item: recognised.get(entry)?.item,
  }));
  const kept = rows.flatMap(({ item, file }) => (item ? { item, file } : []));
  const accountedFor = new Set(kept.map(({ item }) => item));
  const unmatched = belongings(
    stock,
    items.filter((item) => !accountedFor.has(item)),
    kept,
  );
  for (const [entry, found] of recognised) comparison.recognised.set(entry, found);
  for (const [entry, pairing] of findCorrections(rows, unmatched)) {
    comparison.corrections.set(entry, pairing);
    if ('corrects' in pairing) accountedFor.add(pairing.corrects.item);
  }
  for (const [item, belonging] of unmatched) {
    const hasLeft = belonging.hasGone || belonging.from === 'probably';
    if (hasLeft && isUnsent(item) && !accountedFor.has(item)) comparison.gone.push({ ...belonging, item });
  }
  for (const { id } of [...accountedFor, ...comparison.gone.map(({ item }) => item)])
    comparison.claimed.add(id);
}

async function listUnsent(tx: Transaction, { name }: Channel): Promise<Item[]> {
  const states = ITEM_STATES.filter((state) => isUnsent({ state }));
  return (await Promise.all(states.map((state) => listItems(tx, name, state)))).flat();
}

async function zonesOf(tx: Transaction, { name, timezone }: Channel): Promise<string[]> {
  const horizon = await readHorizon(tx, name);
  return [...new Set([timezone, horizon?.timezone ?? timezone, ...(await readFormerZones(tx, name))])];
}

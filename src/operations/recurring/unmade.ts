import type { Item } from '../../domain/items/item.ts';
import { loadRules } from '../../domain/recurring/load-rules.ts';
import { occurrenceOn, parseOccurrenceId, type Recurrence } from '../../domain/recurring/recurrence.ts';
import { type Reading, wallClock } from '../../domain/schedule/local-time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { channelNamed } from '../../settings/schema.ts';
import type { Transaction } from '../../store/engine/transaction.ts';
import { readItem } from '../../store/rows/items.ts';
import { readRecurrence } from '../../store/rows/recurrences.ts';
import type { Batch } from '../changes/batch.ts';
import { couldBeId } from '../scope.ts';

interface Unmade {
  item: Item;
  recurrence: Recurrence;
  reading: Reading;
}

/** The occurrence that the forecast shows under this id, if it has yet to be made. */
export async function unmadeOccurrence(
  { settings, clock }: Runtime,
  tx: Transaction,
  id: string,
): Promise<Unmade | undefined> {
  const named = couldBeId(id) ? parseOccurrenceId(id) : undefined;
  const first = named && !(await readItem(tx, id)) && (await readItem(tx, named.originId));
  const recurrence = first && (await readRecurrence(tx, first.channel, first.id));
  if (!recurrence) return undefined;
  const channel = channelNamed(settings, first.channel);
  const occasion = { reading: named.reading, at: wallClock(named.reading, channel.timezone) };
  const item = occurrenceOn(occasion, recurrence, channel, clock.now());
  const isComing =
    item.id === id &&
    occasion.at >= clock.now() &&
    (await loadRules()).wants(recurrence, channel.timezone, occasion);
  return isComing ? { item, recurrence, reading: named.reading } : undefined;
}

/** Proposes to make such an occurrence now, so that it can be changed. */
export async function makeEarly(batch: Batch, { item, recurrence, reading }: Unmade): Promise<Item> {
  const proposal = await batch.proposalFor(channelNamed(batch.work.runtime.settings, item.channel));
  const before = proposal.recurrences.get(recurrence.id) ?? recurrence;
  proposal.recurrences.set(before.id, { ...before, made: [...before.made, reading] });
  return proposal.include(item);
}

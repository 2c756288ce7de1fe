import * as z from 'zod';
import { Failure, type Problem } from '../domain/errors.ts';
import type { Item } from '../domain/items/item.ts';
import { finding } from '../domain/problems/finding.ts';
import { remedy, say, type Words } from '../domain/problems/sentence.ts';
import type { Channel } from '../domain/schedule/channel.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { channelNamed } from '../settings/schema.ts';
import { Transaction } from '../store/engine/transaction.ts';
import { listStoredChannels } from '../store/rows/channels.ts';
import { listMemberIds } from '../store/rows/groups.ts';
import { readItem } from '../store/rows/items.ts';
import { listUnfinished } from '../store/rows/slots.ts';

/** A refusal because the id names nothing, which HTTP has a status of its own for. */
export class NotFound extends Failure {
  constructor(words: Words, itemId?: string) {
    super('refused', [{ ...finding('not_found', words), itemId }]);
  }
}

export const channelFilter = z.string().optional().describe('One channel. By default, all.');

export const forceFlag = z.boolean().default(false).describe('Accept that a queued item will go stale.');

/** Those in the settings, and those that have left the settings but still have rows. */
export async function allChannels({ settings, store }: Runtime): Promise<Channel[]> {
  const names = new Set([...settings.channels.keys(), ...(await listStoredChannels(new Transaction(store)))]);
  return [...names].map((name) => channelNamed(settings, name));
}

export async function channelsIn(runtime: Runtime, name: string | undefined): Promise<Channel[]> {
  const all = await allChannels(runtime);
  const chosen = all.filter((channel) => name === undefined || channel.name === name);
  if (chosen.length > 0) return chosen;
  const names = [...runtime.settings.channels.keys()].slice(0, 20).join(', ');
  throw new Failure('usage', [
    {
      code: 'unknown_channel',
      message: `There is no channel called "${name}". The settings have: ${names}.`,
    },
  ]);
}

/** Text that no key could hold names nothing, and is no matter for the store to complain of. */
export const couldBeId = (id: string): boolean => id.length <= 200 && !/\p{Cs}/u.test(id);

export async function requireItem(tx: Transaction, id: string): Promise<Item> {
  const item = couldBeId(id) && (await readItem(tx, id));
  if (item) return item;
  const members = couldBeId(id) ? await listMemberIds(tx, id) : [];
  if (members.length > 0)
    throw new NotFound(`That is a cross-post. Name one of its items: ${members.join(', ')}.`, id);
  throw new NotFound(say`There is no such item. ${remedy('list_items')}`, id);
}

/** Stored slots say nothing of an engine that is not running, so those who list them must. */
export async function idleWarnings(
  { store, clock, stallAfter }: Runtime,
  channels: Channel[],
): Promise<Problem[]> {
  const warnings = [];
  for (const { name, grace } of channels) {
    const overdue = await listUnfinished(new Transaction(store), name, clock.now() - grace - stallAfter);
    const slot = overdue.find(({ state }) => state !== 'unconfirmed');
    if (slot)
      warnings.push({
        code: 'not_running',
        message: `${slot.id} is past its deadline, and nothing has run it. Is the engine running?`,
      });
  }
  return warnings;
}

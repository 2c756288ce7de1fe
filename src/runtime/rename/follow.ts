import type { Channel } from '../../domain/schedule/channel.ts';
import { withPausesOf } from '../../domain/schedule/rename.ts';
import { successorOf } from '../../settings/formerly.ts';
import { overlay } from '../../store/engine/overlay.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import {
  addFormerZones,
  bumpRevision,
  forgetChannel,
  holdRevision,
  readChannelState,
  readFormerZones,
  readHorizon,
  readTail,
  saveChannelState,
  saveHorizon,
  saveTail,
} from '../../store/rows/channels.ts';
import { hasRows } from '../../store/rows/partitions.ts';
import type { Runtime } from '../runtime.ts';
import { withoutWrites } from '../without-writes.ts';
import { transact, type Work } from '../work.ts';
import { carryBookings, carryHistory, carryItems } from './carry-rows.ts';
import { carrySlots } from './carry-slots.ts';
import type { Rename } from './page.ts';

// A rename moves every row to the new name, in commits that each leave things whole. Whatever is about to use the
// channel finishes the move first, so nothing acts on half of it, and a move that was killed needs no recovery.

/** Finishes the renames that bear on one channel, by either of its names, or on all. */
export async function followRenames(runtime: Runtime, name?: string): Promise<void> {
  const { channels } = runtime.settings;
  const named = name === undefined ? channels.values() : [channels.get(name) ?? successorOf(channels, name)];
  for (const channel of named) {
    if (channel) for (const from of channel.formerly) await follow(runtime, from, channel);
  }
}

/** For a request that only looks. It sees the rows as the renames will leave them, and moves none. */
export async function asIfRenamed(runtime: Runtime): Promise<Runtime> {
  for (const from of [...runtime.settings.channels.values()].flatMap(({ formerly }) => formerly)) {
    if (!(await isInUse(runtime, from))) continue;
    const inMemory = withoutWrites(runtime, overlay(runtime.store));
    await followRenames(inMemory);
    return inMemory;
  }
  return runtime;
}

async function isInUse({ store }: Runtime, name: string): Promise<boolean> {
  const tx = new Transaction(store);
  return Boolean((await holdRevision(tx, name)) || (await readHorizon(tx, name)));
}

async function follow(runtime: Runtime, from: string, to: Channel): Promise<void> {
  if (!(await isInUse(runtime, from))) return;
  // It is the settings that ask for this, and not whoever happens to come first.
  const rename = { runtime: { ...runtime, actor: undefined }, from, to };
  await transact(runtime, (work) => begin(work, rename));
  await carrySlots(rename);
  await carryItems(rename);
  await carryHistory(rename);
  await carryBookings(rename);
  await transact(runtime, (work) => finish(work, rename));
}

/** Hands over the pauses, and marks both names so that a process with the old settings leaves them alone. */
async function begin({ tx, now }: Work, { from, to: { name } }: Rename): Promise<void> {
  const former = await readChannelState(tx, from);
  if (former.renamed?.to === name && former.pauses.length === 0) return;
  const renamed = { from, to: name, at: now() };
  saveChannelState(tx, { ...withPausesOf(former, await readChannelState(tx, name)), renamed });
  saveChannelState(tx, { name: from, pauses: [], renamed });
  for (const channel of [from, name]) bumpRevision(tx, channel);

  const tails = [await readTail(tx, from), await readTail(tx, name)];
  const last = (field: 'rank' | 'recordKey') =>
    tails
      .flatMap((tail) => tail[field] ?? [])
      .sort()
      .at(-1);
  saveTail(tx, name, { rank: last('rank'), recordKey: last('recordKey') });
  const horizon = await readHorizon(tx, from);
  if (!horizon) return;
  await addFormerZones(tx, name, [...(await readFormerZones(tx, from)), horizon.timezone]);
  if (!(await readHorizon(tx, name))) saveHorizon(tx, name, horizon);
}

/** Takes the old name off the list of channels, unless a slot has had to stay there until it ends. */
async function finish({ tx }: Work, { from }: Rename): Promise<void> {
  await holdRevision(tx, from);
  if (!(await hasRows(tx, from))) forgetChannel(tx, from);
}

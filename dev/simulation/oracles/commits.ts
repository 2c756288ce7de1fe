import { isDeepStrictEqual } from 'node:util';
import type { Item, ItemEvent } from '../../../src/domain/items/item.ts';
import type { ChannelState } from '../../../src/domain/schedule/channel.ts';
import type { Slot, SlotEvent } from '../../../src/domain/slot-run/slot.ts';
import type { Key, Write } from '../../../src/store/engine/port.ts';
import type { Actor } from '../actor.ts';
import { hasEnded } from '../mirror.ts';
import type { World } from '../world.ts';
import { checkEnding, countCycles } from './endings.ts';
import { labelPassedOver, mayTake } from './rules.ts';

/** A name that ends in `#` stands for every partition of its kind. */
const isIn = (partition: string, { pk }: Key) =>
  partition.endsWith('#') ? pk.startsWith(partition) : pk === partition;

/** Enters a commit that the store has taken in the mirror, and checks each change that it made. */
export function checkCommit(actor: Actor, writes: Write[]): void {
  const { world } = actor;
  const { mirror, timeline } = world;
  const rows = <T>(pk: string, sk = '') =>
    writes.flatMap((write) =>
      write.kind === 'put' && isIn(pk, write.key) && write.key.sk.startsWith(sk) ? [write.data as T] : [],
    );

  for (const { pauses } of rows<ChannelState>('channel#', 'state')) {
    const paused = pauses.some(({ until }) => until === undefined);
    world.journal.check(
      'G9',
      actor.isUser || paused === mirror.paused,
      'The engine paused or resumed the channel.',
    );
    if (mirror.paused && !paused) mirror.resumedAt = timeline.peak;
    mirror.paused = paused;
  }
  const items = rows<Item>('item#', 'item');
  const slots = rows<Slot>('slots#');
  const released = slots.map(({ id }) => mirror.slots.get(id)?.itemId);
  for (const item of items) enterItem(actor, item, rows(`item#${item.id}`, 'trail#'));
  for (const slot of slots) enterSlot(actor, slot, rows(`trail#${slot.id}`));
  for (const { kind, key } of writes)
    if (kind === 'delete' && key.pk.startsWith('slots#')) removeSlot(actor, Date.parse(key.sk));
  for (const id of new Set([...items.map(({ id }) => id), ...slots.map(({ itemId }) => itemId), ...released]))
    if (id) checkHolder(world, id);

  const locked = rows<{ itemId: string }>('channel#', 'send')[0]?.itemId;
  if (!writes.every(({ key }) => isIncidental(key))) actor.lastWrite = { paused: mirror.paused, locked };
}

/**
 * Rows that are no change of the queue: a hint, written ahead of an item that may never follow; the turn that a slow
 * change takes before it is judged; and a server's limits.
 */
const isIncidental = ({ pk, sk }: { pk: string; sk: string }): boolean =>
  pk.startsWith('leads#') || (pk.startsWith('channel#') && sk === 'turn') || pk === 'limits';

const isSameButForTraits = (before: Item, after: Item): boolean =>
  JSON.stringify({ ...before, traits: null }) === JSON.stringify({ ...after, traits: null });

/** Whether `entries` lead from `before` to `after` with no gap. */
function joins(
  before: Item | Slot | undefined,
  entries: (ItemEvent | SlotEvent)[],
  after: Item | Slot,
): boolean {
  let { state, seq = 0 } = before ?? {};
  for (const entry of entries) {
    if (entry.from !== state || entry.seq !== ++seq) return false;
    state = entry.to;
  }
  return state === after.state && seq === after.seq;
}

function enterItem({ world, name, isUser }: Actor, item: Item, entries: ItemEvent[]): void {
  const { mirror, journal, timeline } = world;
  const { id, state } = item;
  const before = mirror.items.get(id);
  journal.note(
    name,
    `${id}: ${state}. ${entries.at(-1)?.message ?? JSON.stringify([item.placement, item.content])}`,
  );
  mirror.items.set(id, item);
  mirror.versions.push(item);
  mirror.writtenAt.set(id, timeline.peak);
  // A migration may work an item's traits out again, which is no change to the item.
  if (!before || (entries.length === 0 && isSameButForTraits(before, item))) return;

  const isTaken = before.state === 'claimed' && state === 'claimed' && before.slotId !== item.slotId;
  journal.check('G2', !isTaken || item.seq > before.seq, `${item.slotId} took ${id} from ${before.slotId}.`);
  journal.check(
    'G9',
    entries[0]?.seq !== undefined && entries[0].seq > before.seq,
    `A write to ${id} was overwritten.`,
  );
  journal.check('G3', joins(before, entries, item), `${id} changed without its trail entry.`);
  if (isUser) return;
  const usersPart = ({ content, placement, approved }: Item) =>
    JSON.parse(JSON.stringify([content, placement, approved]));
  const wasLive = before.state === 'queued' || before.state === 'claimed';
  journal.check('G9', wasLive, `The engine changed ${id}, which was ${before.state}.`);
  journal.check(
    'G9',
    isDeepStrictEqual(usersPart(before), usersPart(item)),
    `The engine undid an edit of ${id}.`,
  );
  if (item.setAside?.check) journal.count(`items: ${state} by ${item.setAside?.check}`);
  if (state === 'published') journal.count(`items: published from the ${laneName(item)} lane`);
}

const laneName = ({ placement: { at, reserve, plannedFor, restingSince } }: Item) =>
  at ? 'pinned' : restingSince ? 'evergreen' : reserve ? 'reserve' : plannedFor ? 'planned' : 'open';

function enterSlot(actor: Actor, slot: Slot, entries: SlotEvent[]): void {
  const { world, name } = actor;
  const { mirror, journal } = world;
  if (entries[0]?.seq === 1) removeSlot(actor, slot.at);
  const before = mirror.slots.get(slot.id);
  for (const { from, to, itemId = '', message } of entries)
    if (from || slot.oneOff) journal.note(name, `${slot.id.slice(-7)}: ${to} ${itemId}. ${message}`);
  mirror.slots.set(slot.id, slot);
  journal.check('G3', joins(before, entries, slot), `${slot.id} changed without its trail entry.`);
  journal.check('G3', !before || !hasEnded(before), `${slot.id} changed after its outcome.`);

  const item = slot.itemId !== before?.itemId && mirror.items.get(slot.itemId ?? '');
  if (item) {
    journal.check(
      'G5',
      mayTake(slot, item, world),
      `${slot.id} took ${item.id}, which is meant for another time.`,
    );
    const owner = labelPassedOver(slot, item, world);
    journal.check('G5', !owner, `${slot.id} took ${item.id}, though ${owner?.id} is labelled for it.`);
  }
  if (before) countCycles(world, before, slot);
  if (hasEnded(slot)) checkEnding(world, slot);
}

function removeSlot({ world: { mirror, journal }, name }: Actor, at: number): void {
  const slot = [...mirror.slots.values()].find((each) => each.at === at);
  if (!slot) return;
  journal.note(name, `${slot.id.slice(-7)}: removed.`);
  // A slot that was missed by a clock set ahead is given back when the clock is put right.
  const isUndone = slot.reason === 'missed' && 'faults: clock step back' in journal.counts;
  const hasNoStory = slot.state === 'scheduled' || isUndone;
  journal.check('G3', hasNoStory, `${slot.id} was removed while ${slot.state}.`);
  mirror.slots.delete(slot.id);
  mirror.cycles.delete(slot.id);
}

function checkHolder({ mirror, journal }: World, itemId: string): void {
  const holders = [...mirror.slots.values()].filter((slot) => slot.itemId === itemId).map(({ id }) => id);
  const { state, slotId = '' } = mirror.items.get(itemId) ?? {};
  const message = `${itemId} is ${state} in [${slotId}], and is held by [${holders}].`;
  journal.check('G2', holders.join() === slotId, message);
}

import { objectionsTo } from '../domain/gates/index.ts';
import { pinsOf } from '../domain/planning/snapshot.ts';
import { awaitsApproval } from '../domain/planning/unread.ts';
import { isResting, restOf } from '../domain/recurring/evergreen.ts';
import { slotCategoryOf } from '../domain/schedule/categories.ts';
import type { Channel } from '../domain/schedule/channel.ts';
import type { Ledger } from '../domain/slot-run/ledger.ts';
import { parseSlotId, type Slot } from '../domain/slot-run/slot.ts';
import { channelNamed } from '../settings/schema.ts';
import { guardChannelState, readChannelState } from '../store/rows/channels.ts';
import { listPinned, readItem, readPinned } from '../store/rows/items.ts';
import { withStoredLimits } from '../store/rows/limits.ts';
import { walkLane } from '../store/rows/queue/lanes.ts';
import { readSlot } from '../store/rows/slots.ts';
import { followRenames } from './rename/follow.ts';
import { refuseOldName } from './rename/outdated.ts';
import { queueReturn } from './returns.ts';
import type { Runtime } from './runtime.ts';
import { gateContexts, possibleSiblings } from './stored-history.ts';
import { transact, type Work } from './work.ts';

export interface StoredLedger extends Ledger {
  readonly work: Work;
}

/** The ledger in the store. It reads only what is asked for, so a slot's cost does not grow with the queue. */
export async function storedLedger(work: Work, asSet: Channel): Promise<StoredLedger> {
  const { tx } = work;
  const channel = await withStoredLimits(tx, asSet);
  const contextFor = gateContexts(work, channel);
  const state = await readChannelState(tx, channel.name);
  refuseOldName(work.runtime, state);
  return {
    work,
    channel,
    state,
    now: work.now,
    hasRoom: work.hasRoom,
    makeRoom: () => work.commitIfFull(),
    heldBy: async ({ itemId }) => (itemId === undefined ? undefined : readItem(tx, itemId)),
    pinnedTo: (slot) => readPinned(tx, channel.name, slot.at),
    pinTimes: async (until) => pinsOf(await listPinned(tx, channel.name, until)),
    draw: ({ unapproved = false, category, ...draw }) =>
      walkLane(tx, {
        ...draw,
        channel: channel.name,
        restOf: (head) => (isResting(head) ? restOf(head, channel) : 0),
        takes: (head) =>
          awaitsApproval(head, channel) === unapproved && slotCategoryOf(head, channel) === category,
      }),
    possibleSiblings: (item) => possibleSiblings(work, channel, item),
    objections: async (item, sendAt) => objectionsTo(item, await contextFor(item, sendAt)),
    moveSlot(slot, move) {
      // The pause may have been read before the slot's time, and lifted since.
      if (move.set?.reason === 'paused') guardChannelState(tx, channel.name);
      return work.moveSlot(slot, move);
    },
    updateSlot: (slot, set) => work.updateSlot(slot, set),
    moveItem: (item, move) => work.moveItem(item, move),
    queueReturn: async (item) => void (await queueReturn(work, item)),
    notify: (slot, kind, words) => work.notify(slot, kind, words),
  };
}

/** Decides on the slot as it is stored now. Nothing happens if it has been removed. */
export async function withSlot<T>(
  runtime: Runtime,
  slotId: string,
  decide: (ledger: StoredLedger, slot: Slot) => Promise<T>,
): Promise<T | undefined> {
  await followRenames(runtime, parseSlotId(slotId)?.channel);
  return transact(runtime, async (work) => {
    const slot = await readSlot(work.tx, slotId);
    return slot && decide(await storedLedger(work, channelNamed(runtime.settings, slot.channel)), slot);
  });
}

import pMap from 'p-map';
import type { Channel } from '../domain/schedule/channel.ts';
import { deadlineOf, executionName, isFinal, type Slot } from '../domain/slot-run/slot.ts';
import { span } from '../domain/time.ts';
import { planSlots } from '../operations/channels/plan-slots.ts';
import { allChannels } from '../operations/scope.ts';
import { deliver } from '../runtime/notices.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { withSlot } from '../runtime/stored-ledger.ts';
import { closeOverdue } from '../steps/overdue.ts';
import { Transaction } from '../store/engine/transaction.ts';
import { listNotices } from '../store/rows/outbox.ts';
import { listUnfinished } from '../store/rows/slots.ts';

const CHANNELS_AT_ONCE = 20;

type Chore = (runtime: Runtime, channel: Channel) => Promise<void>;

/** One whole round of the keeper. */
export const keep = async (runtime: Runtime) =>
  inEachChannel(runtime, await allChannels(runtime), (_, channel) =>
    doEach([tidy, restartStalled], runtime, channel),
  );

/** The part of a round that cannot wait. A channel with no slot open costs it one read. */
export const rescue = async (runtime: Runtime) =>
  inEachChannel(runtime, await allChannels(runtime), async (_, channel) => {
    const opened = await listOpened(runtime, channel);
    if (opened.length > 0) await doEach([closeLate, restartStalled, deliverAbandoned], runtime, channel);
  });

/** A channel that fails is reported, and does not stop the others. */
export async function inEachChannel(
  runtime: Runtime,
  channels: Channel[],
  chore: (runtime: Runtime, channel: Channel) => Promise<unknown>,
): Promise<{ failed: string[] }> {
  const failed: string[] = [];
  const keepOne = async (channel: Channel) => {
    try {
      await chore(runtime, channel);
    } catch (error) {
      failed.push(channel.name);
      runtime.observer.error(`The keeper failed on channel ${channel.name}.`, error);
    }
  };
  await pMap(channels, keepOne, { concurrency: CHANNELS_AT_ONCE });
  return { failed };
}

const closeLate: Chore = (runtime, channel) => closeOverdue(runtime, channel.name);

const listOpened = ({ store, clock }: Runtime, channel: Channel) =>
  listUnfinished(new Transaction(store), channel.name, clock.now() + channel.lead);

/** Writes the coming slots, closes the overdue ones and delivers the notices that were left behind. */
export const tidy: Chore = (runtime, channel) =>
  doEach([planSlots, closeLate, deliverAbandoned], runtime, channel);

/** Chores lean on different services, so the failure of one is thrown only when the rest have had their turn. */
async function doEach(chores: Chore[], runtime: Runtime, channel: Channel): Promise<void> {
  const errors: unknown[] = [];
  for (const chore of chores) await chore(runtime, channel).catch((error: unknown) => errors.push(error));
  if (errors.length > 0) throw errors[0];
}

async function deliverAbandoned(runtime: Runtime, channel: Channel): Promise<void> {
  // A newer notice is probably still in the hands of the function that wrote it.
  const abandoned = runtime.clock.now() - runtime.stallAfter;
  await deliver(runtime, await listNotices(new Transaction(runtime.store), channel.name, abandoned));
}

/** Starts a new execution for each slot whose timer was lost or whose execution died. A wrong guess is harmless. */
export async function restartStalled(runtime: Runtime, channel: Channel): Promise<void> {
  const now = runtime.clock.now();
  const isStalled = (slot: Slot) =>
    !isFinal(slot) && slot.dueAt + runtime.stallAfter < now && now < deadlineOf(slot, channel);
  for (const { id } of (await listOpened(runtime, channel)).filter(isStalled)) {
    const restarted = await withSlot(runtime, id, async (ledger, slot) => {
      if (!isStalled(slot) || slot.state === 'unconfirmed') return undefined;
      const reason = `Restarted by the keeper: its next step was ${span(now - slot.dueAt)} overdue.`;
      return ledger.moveSlot(slot, { set: { restarts: slot.restarts + 1, dueAt: now }, reason });
    });
    if (restarted) await runtime.timers.set({ name: executionName(restarted), slotId: id, at: now });
  }
}

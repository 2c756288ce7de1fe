import * as z from 'zod';
import { checksumOf } from '../../domain/checksum.ts';
import { Failure } from '../../domain/errors.ts';
import type { Item } from '../../domain/items/item.ts';
import { finding } from '../../domain/problems/finding.ts';
import { remedy, say, technical } from '../../domain/problems/sentence.ts';
import { isOnCadence } from '../../domain/schedule/cadence.ts';
import { isPaused } from '../../domain/schedule/channel.ts';
import { isFilled, isFinal, lastWordOn, newSlot, type Slot } from '../../domain/slot-run/slot.ts';
import { ceilToSecond, type Instant, SECOND } from '../../domain/time.ts';
import { type Entry, readOneRow } from '../../intake/entry.ts';
import { isPlaced } from '../../intake/placement.ts';
import { rowSchema } from '../../intake/row.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readItem } from '../../store/rows/items.ts';
import { readSlot } from '../../store/rows/slots.ts';
import { type Batch, inBatch } from '../changes/batch.ts';
import { changeItems } from '../changes/change-item.ts';
import { type Findings, investigator } from '../changes/findings.ts';
import { freeTimes } from '../changes/free-times.ts';
import { rowsShape } from '../changes/intake.ts';
import { inLeftChannels } from '../changes/left-channels.ts';
import type { Proposal } from '../changes/proposal.ts';
import { groupsOf, identify } from '../groups/identify.ts';
import { defineOperation } from '../operation.ts';
import { problemsSchema, type SlotView, slotSchema, slotView } from '../views.ts';
import { book } from './allowances.ts';

/** It goes through the same gates and state machine as any other item. */
export const postNow = defineOperation(
  {
    name: 'post-now',
    summary: 'Publish one item at the next free second, and wait for the outcome.',
    details:
      'It passes the gates, and cannot be undone. A session may do it once, and a channel has a daily cap; a dry run or a refusal uses neither.',
    scope: 'write',
    asksLimits: true,
    input: {
      row: z.record(z.string(), z.unknown()),
      session: z.string().min(1).max(200).describe('Names the caller. Each session may post once.'),
      channel: rowsShape.channel,
    },
    documented: {
      row: rowSchema.omit({ at: true, plannedFor: true, reserve: true, publishedAt: true, replaces: true }),
    },
    output: {
      slot: slotSchema,
      slots: z
        .array(slotSchema)
        .optional()
        .describe('Of a cross-post: one in each channel. "slot" is the first.'),
      warnings: problemsSchema,
    },
  },
  async (runtime, { row, session, channel, dryRun }) => {
    const { entries, warnings } = readOneRow(row, runtime.settings.channels, channel);
    if (
      entries.some((entry) => entry.publishedAt !== undefined || entry.replaces || isPlaced(entry.placement))
    ) {
      throw new Failure('refused', [
        finding(
          'has_a_time',
          say`${technical('post-now', 'Posting now')} chooses the time. ${remedy('use_add')}`,
        ),
      ]);
    }
    const doubled = await inLeftChannels(runtime, entries);
    if (doubled.length > 0) throw new Failure('refused', doubled);
    const investigate = investigator(runtime);
    const findings = await Promise.all(entries.map((entry) => investigate(entry)));
    const booked = await inBatch(runtime, async (batch) => ({
      bookings: await propose(batch, entries, findings, session),
      warnings: await batch.submit({ noWaiting: true, atomic: true }),
    }));

    // Side by side, so that one network's outage does not hold back another.
    const outcomes = await Promise.all(
      booked.bookings.map(async ({ slot, item }) => ({
        slot: dryRun ? slot : await seeThrough(runtime, slot, item),
        itemId: item.id,
      })),
    );
    const slots = outcomes.map(({ slot, itemId }) => ({ ...slotView(slot, runtime.face), itemId }));
    const [first, second] = slots as [SlotView, ...SlotView[]];
    const result = { slot: first, ...(second && { slots }), warnings: [...warnings, ...booked.warnings] };
    const failed = outcomes.filter(({ slot }) => !dryRun && !isFilled(slot));
    if (failed.length === 0) return result;
    const sent = slots.flatMap(({ channel, uri }) => (uri ? ` It has gone out in channel ${channel}.` : []));
    const problems = failed.map(({ slot, itemId }) => ({
      itemId,
      ...lastWordOn(slot),
      ...say`${slot.id} is ${slot.state}. ${lastWordOn(slot)}${sent.join('')}`,
    }));
    const isOutside = failed.some(({ slot }) => slot.trouble || slot.reason === 'missed');
    throw new Failure(isOutside ? 'outside' : 'refused', problems, { details: result });
  },
);

/** Pins each entry to its channel's next free second. */
async function propose(batch: Batch, read: Entry[], findings: Findings[], session: string) {
  const { tx, runtime } = batch.work;
  const { entries, problems } = await identify(tx, runtime.settings, read);
  const places = [];
  for (const entry of entries) {
    const { channel, content } = entry;
    const proposal = await batch.proposalFor(channel);
    const slot = newSlot(channel, await nextFreeSecond(proposal), true, proposal.now);
    const id = entry.givenId ? entry.id : checksumOf([channel.name, content.text, slot.id]).slice(0, 12);
    if (await readItem(tx, id))
      throw new Failure('refused', [
        { code: 'id_taken', itemId: id, message: 'An item has this id already.' },
      ]);
    places.push({ entry, channel, proposal, slot, id });
  }
  for (const problem of [...problems, ...(await book(tx, places, session))]) batch.refuse(problem);

  const groups = groupsOf(entries, places);
  return places.map(({ entry, proposal, slot, id }, index) => {
    const { content, checksum, channel } = entry;
    const { problems: faults = [], ...found } = findings[index] ?? {};
    batch.trace({ ...entry, id });
    for (const fault of faults) batch.refuse({ itemId: id, ...fault });
    if (isPaused(proposal.snapshot.state)) {
      const words = say`Channel ${channel.name} is paused. ${remedy('resume')}`;
      batch.refuse(finding('paused', words, { check: 'paused' }));
    }
    const fields = { id, content, ...found, placement: { at: slot.at }, importedAs: [checksum] };
    const how = finding('added', `Added by post-now, in session ${session}.`);
    return { slot, item: proposal.add({ ...fields, group: groups.get(entry), state: 'queued' }, how) };
  });
}

async function nextFreeSecond(proposal: Proposal): Promise<Instant> {
  const first = ceilToSecond(proposal.now + 1);
  const seconds = freeTimes(proposal, function* ({ channel }) {
    for (let at = first; ; at += SECOND) if (!isOnCadence(channel, at)) yield at;
  });
  return (await seconds.next()).value ?? first;
}

async function seeThrough(runtime: Runtime, booked: Slot, item: Item): Promise<Slot> {
  for (;;) {
    await runtime.attend(booked.id);
    const slot = await readSlot(new Transaction(runtime.store), booked.id);
    if (!slot)
      throw new Failure('outside', [
        finding('slot_lost', say`The slot ${booked.id} is not stored. ${remedy('read_item_trail', item.id)}`),
      ]);
    if (isFinal(slot) || slot.state === 'unconfirmed') return slot;
    // The caller is waiting, and a password will not mend itself. If a send is in doubt, this is refused.
    if (slot.trouble?.cause === 'login_failed') {
      const held = { to: 'held', ...finding('login_failed', say`Held: ${slot.trouble}`) } as const;
      await changeItems(runtime, item, ({ item }) => (item.state === 'held' ? undefined : held)).catch(
        tolerateRefusal,
      );
    }
  }
}

function tolerateRefusal(error: unknown): void {
  if (!(error instanceof Failure && error.kind === 'refused')) throw error;
}

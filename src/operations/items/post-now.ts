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
import { readOneRow } from '../../intake/entry.ts';
import { isPlaced } from '../../intake/placement.ts';
import { rowSchema } from '../../intake/row.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readItem } from '../../store/rows/items.ts';
import { readSlot } from '../../store/rows/slots.ts';
import { inBatch } from '../changes/batch.ts';
import { changeItems } from '../changes/change-item.ts';
import { investigator } from '../changes/findings.ts';
import { freeTimes } from '../changes/free-times.ts';
import { rowsShape } from '../changes/intake.ts';
import { inLeftChannels } from '../changes/left-channels.ts';
import type { Proposal } from '../changes/proposal.ts';
import { defineOperation } from '../operation.ts';
import { problemsSchema, slotSchema, slotView } from '../views.ts';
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
    output: { slot: slotSchema, warnings: problemsSchema },
  },
  async (runtime, { row, session, channel, dryRun }) => {
    const { entry, warnings } = readOneRow(row, runtime.settings.channels, channel);
    if (entry.publishedAt !== undefined || entry.replaces || isPlaced(entry.placement)) {
      throw new Failure('refused', [
        finding(
          'has_a_time',
          say`${technical('post-now', 'Posting now')} chooses the time. ${remedy('use_add')}`,
        ),
      ]);
    }
    const doubled = await inLeftChannels(runtime, [entry]);
    if (doubled.length > 0) throw new Failure('refused', doubled);
    const { content } = entry;
    const { problems: faults, ...found } = await investigator(runtime)(entry);

    const booked = await inBatch(runtime, async (batch) => {
      const proposal = await batch.proposalFor(entry.channel);
      const slot = newSlot(entry.channel, await nextFreeSecond(proposal), true, proposal.now);
      const id = entry.givenId ?? checksumOf([entry.channel.name, content.text, slot.id]).slice(0, 12);
      if (await readItem(batch.work.tx, id))
        throw new Failure('refused', [
          { code: 'id_taken', itemId: id, message: 'An item has this id already.' },
        ]);
      for (const fault of faults) batch.refuse({ itemId: id, ...fault });
      for (const problem of await book(batch.work.tx, entry.channel, slot, session)) batch.refuse(problem);
      if (isPaused(proposal.snapshot.state)) {
        const words = say`Channel ${entry.channel.name} is paused. ${remedy('resume')}`;
        batch.refuse(finding('paused', words, { check: 'paused' }));
      }
      const fields = { id, content, ...found, placement: { at: slot.at }, importedAs: [entry.checksum] };
      const item = proposal.add(
        { ...fields, state: 'queued' },
        finding('added', `Added by post-now, in session ${session}.`),
      );
      return { slot, item, warnings: await batch.submit({ noWaiting: true, atomic: true }) };
    });

    const slot = dryRun ? booked.slot : await seeThrough(runtime, booked.slot, booked.item);
    const result = {
      slot: { ...slotView(slot, runtime.face), itemId: booked.item.id },
      warnings: [...warnings, ...booked.warnings],
    };
    if (dryRun || isFilled(slot)) return result;
    const problem = {
      itemId: booked.item.id,
      ...lastWordOn(slot),
      ...say`${slot.id} is ${slot.state}. ${lastWordOn(slot)}`,
    };
    throw new Failure(slot.trouble || slot.reason === 'missed' ? 'outside' : 'refused', [problem], {
      details: result,
    });
  },
);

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

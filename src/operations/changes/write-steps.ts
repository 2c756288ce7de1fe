import type { Item } from '../../domain/items/item.ts';
import type { Step } from '../../domain/planning/pins.ts';
import type { Recurrence } from '../../domain/recurring/recurrence.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { tellSlot } from '../../domain/slot-run/selection.ts';
import { storedLedger } from '../../runtime/stored-ledger.ts';
import type { Work } from '../../runtime/work.ts';
import { releaseRevision } from '../../store/rows/channels.ts';
import { readItem, replaceItem } from '../../store/rows/items.ts';
import { saveRecurrence } from '../../store/rows/recurrences.ts';
import { readSlot } from '../../store/rows/slots.ts';

interface Writing {
  steps: Step[];
  recurrences: Map<string, Recurrence>;
  /** By item. They go last, since a row that its item remembers is not looked at again. */
  annotations: Map<string, Partial<Item>>;
  /** The other channels whose revisions the first commit depends on. */
  boundTo: string[];
}

/**
 * Writes a proposal. Unless it is `atomic`, what does not fit in one commit goes in parts. Only the first depends on
 * the revision: once some rows are in, the rest follow even if a slot runs meanwhile.
 */
export async function writeSteps(work: Work, channel: Channel, writing: Writing, atomic: boolean) {
  const { tx, runtime } = work;
  const { steps, annotations, boundTo } = writing;
  const recurrences = new Map(writing.recurrences);
  async function makeRoom(done: number): Promise<void> {
    if (atomic || tx.hasRoom()) return;
    await work.commit();
    for (const name of [channel.name, ...boundTo]) releaseRevision(tx, name);
    runtime.progress?.('Writing', done, steps.length);
  }

  for (const [done, [item, move]] of steps.entries()) {
    // History that is evergreen goes in with its return.
    if (!item.origin || item.origin.id !== steps[done - 1]?.[0].id) await makeRoom(done);
    // The slot changes in the same commit as its item, so a send cannot begin on a stale view of either.
    const slot = item.state === 'claimed' && (await readSlot(tx, item.slotId ?? ''));
    if (slot && move) await tellSlot(await storedLedger(work, channel), slot, item, move);
    if (move) work.moveItem(item, move);
    else work.createItem(item);
    // A new rule goes in with its first occurrence. Any other follows its items, so that asking again finishes it.
    const begun = !move && recurrences.get(item.id);
    if (begun && recurrences.delete(item.id)) saveRecurrence(tx, channel.name, begun);
  }
  for (const recurrence of recurrences.values()) {
    await makeRoom(steps.length);
    saveRecurrence(tx, channel.name, recurrence);
  }
  for (const [id, fields] of annotations) {
    await makeRoom(steps.length);
    const item = await readItem(tx, id);
    if (item) replaceItem(tx, item, { ...item, ...fields });
  }
}

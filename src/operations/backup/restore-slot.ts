import { NO_ITEM } from '../../domain/slot-run/outcomes.ts';
import { advance, isFinal, type Move, type Slot } from '../../domain/slot-run/slot.ts';
import type { Work } from '../../runtime/work.ts';
import { deleteSlot, readSlot, restoreSlotEvent, saveSlot } from '../../store/rows/slots.ts';
import type { SlotStory } from './records.ts';

/** A past slot that never opened here was run elsewhere. Any other that the store has is its own story. */
export async function isVacant(work: Work, { id, at }: Slot): Promise<boolean> {
  const stored = await readSlot(work.tx, id);
  return !stored || (stored.state === 'scheduled' && at <= work.now());
}

export function withMove({ slot, trail }: SlotStory, move: Move, work: Work): SlotStory {
  const [moved, event] = advance(slot, move, work.now());
  return { slot: moved, trail: [...trail, event] };
}

/**
 * The slot as it should be restored, if at all. One that was open at the export has no execution here: if its
 * time is still to come the keeper schedules it afresh, and otherwise it is skipped, which is no breach.
 */
export async function restorable(work: Work, story: SlotStory | undefined): Promise<SlotStory | undefined> {
  if (!story || !(await isVacant(work, story.slot))) return undefined;
  if (isFinal(story.slot)) return story;
  if (story.slot.at > work.now() || story.slot.state === 'unconfirmed') return undefined;
  const set = { ...NO_ITEM, resting: undefined, reason: 'paused' } as const;
  const message = 'It was open at the export, and its time had passed at the restore.';
  return withMove(story, { to: 'skipped', set, code: 'paused', message }, work);
}

/** This may commit. The slot itself follows with `saveSlot`, in the same commit as its item. */
export async function writeSlotTrail(work: Work, { slot, trail }: SlotStory): Promise<void> {
  const unopened = await readSlot(work.tx, slot.id);
  if (unopened) deleteSlot(work.tx, unopened);
  for (const event of trail) {
    restoreSlotEvent(work.tx, slot, event);
    await work.commitIfFull();
  }
}

export async function restoreSlot(work: Work, exported: SlotStory): Promise<boolean> {
  const story = await restorable(work, exported);
  if (!story) return false;
  await writeSlotTrail(work, story);
  saveSlot(work.tx, story.slot);
  return true;
}

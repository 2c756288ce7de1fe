import type { Objection } from '../gates/gate.ts';
import { mayWait } from '../gates/index.ts';
import { type Item, type ItemMove, laneOf } from '../items/item.ts';
import { type Finding, finding, findingIn } from '../problems/finding.ts';
import { say, technical } from '../problems/sentence.ts';
import { isResting } from '../recurring/evergreen.ts';
import { isPaused } from '../schedule/channel.ts';
import type { Instant } from '../time.ts';
import { decidingObjection, type Ledger } from './ledger.ts';
import { whyNoStock } from './no-stock.ts';
import { end, forcedEnding, NO_ITEM, publish, putBack, setAside } from './outcomes.ts';
import { pool } from './pool.ts';
import type { Move, Slot } from './slot.ts';

const EXCLUSIONS_LISTED = 20;

export const sendTime = (ledger: Ledger, slot: Slot): Instant => Math.max(ledger.now(), slot.at);

/** Whether the slot can get closer to holding a checked item right now. */
export function isChoosing(slot: Slot, { lead }: { lead: number }, now: Instant): boolean {
  if (slot.state === 'in_flight') return !slot.checked;
  if (slot.state !== 'scheduled' && slot.state !== 'substitute_search') return false;
  if (slot.resting) return now >= slot.at;
  return slot.state === 'substitute_search' || now >= slot.at - lead;
}

/** One step towards holding a checked item: open the slot, check what it claimed, or find a substitute. */
export async function choose(ledger: Ledger, slot: Slot): Promise<Slot> {
  const ending = forcedEnding(ledger, slot);
  if (ending) return end(ledger, slot, ending);
  if (slot.state === 'in_flight') return draftCheck(ledger, slot);
  if (slot.oneOff && !(await ledger.pinnedTo(slot))) {
    return end(ledger, slot, {
      to: 'skipped',
      reason: 'withdrawn',
      detail: 'Nothing is pinned to it any more.',
    });
  }
  if (isPaused(ledger.state) && ledger.now() < slot.at) {
    return rest(
      ledger,
      slot,
      finding('awaits_resume', "The channel is paused. Looking again at the slot's time."),
    );
  }
  // A slot whose item turned out to be published already has spent no cycle, and is still on its first choice.
  const firstChoice = slot.state === 'scheduled' || (!slot.oneOff && slot.substituteCycles === 0);
  return firstChoice ? open(ledger, slot) : search(ledger, slot);
}

/** Asked before the pool is read: a look that began ahead of the slot's time may miss what came in since. */
const isLastLook = (ledger: Ledger, slot: Slot): boolean => ledger.now() >= slot.at;

async function open(ledger: Ledger, scheduled: Slot): Promise<Slot> {
  let slot = scheduled;
  const last = isLastLook(ledger, slot);
  for await (const item of pool(ledger, slot, 'first_choice')) {
    // A refusal is left for the drafting checks, so that the trail shows the first choice and what became of it.
    const objection = mayWait(item, ledger.channel)
      ? await decidingObjection(ledger, item, sendTime(ledger, slot))
      : undefined;
    const isOut = objection?.action === 'wait' || (objection && isResting(item));
    if (!isOut) return claim(ledger, slot, item, 'the first choice');
    slot = exclude(ledger, slot, item, objection);
    if (objection.action === 'wait') continue;
    // Nobody chose a return for this slot, so one that has ended costs it no cycle.
    setAside(ledger, item, slot, objection);
    await ledger.makeRoom();
  }
  const passedOver = slot.excluded > 0;
  slot = countExclusions(ledger, slot);
  if (ledger.channel.maxSubstitutes > 0 || slot.oneOff)
    return beginSearch(ledger, slot, { code: 'no_first_choice', message: 'There is no first choice.' });
  const why = await whyNoStock(ledger, slot, 'first_choice', passedOver);
  return last ? beginSearch(ledger, slot, why) : warnAndRest(ledger, slot, why);
}

async function draftCheck(ledger: Ledger, slot: Slot): Promise<Slot> {
  const item = await heldItem(ledger, slot);
  const objection = await decidingObjection(ledger, item, sendTime(ledger, slot));
  if (objection) return refuse(ledger, slot, item, objection);
  const set = { checked: true, dueAt: sendTime(ledger, slot) } as const;
  return ledger.moveSlot(slot, {
    set,
    itemId: item.id,
    code: 'checked',
    message: 'Passed the drafting checks.',
  });
}

async function search(ledger: Ledger, searching: Slot): Promise<Slot> {
  let slot = searching;
  let passedOver = false;
  const last = isLastLook(ledger, slot);
  for await (const item of pool(ledger, slot, 'substitute')) {
    const objection = await decidingObjection(ledger, item, sendTime(ledger, slot));
    if (!objection)
      return claim(ledger, slot, item, slot.substituteCycles ? 'a substitute' : 'the next choice');
    slot = exclude(ledger, slot, item, objection);
    passedOver ||= objection.action === 'wait';
    if (objection.action === 'wait') continue;
    setAside(ledger, item, slot, objection);
    if (!ledger.hasRoom()) return slot;
  }
  slot = countExclusions(ledger, slot);
  const why = await whyNoStock(ledger, slot, 'substitute', passedOver);
  if (last)
    return end(ledger, slot, { to: 'breached', reason: 'no_candidate', check: why.check, detail: why });
  return warnAndRest(ledger, slot, why);
}

function warnAndRest(ledger: Ledger, slot: Slot, why: Finding): Slot {
  const words = say`${why} Looking once more at the slot's time.`;
  if (!slot.warned) ledger.notify(slot, 'no_stock', words);
  return rest(ledger, { ...slot, warned: true }, { ...why, ...words });
}

function claim(ledger: Ledger, slot: Slot, item: Item, role: string): Slot {
  const claimed = finding('claimed', `Claimed as ${role}, from the ${laneOf(item.placement)} lane.`);
  ledger.moveItem(item, { to: 'claimed', slotId: slot.id, ...claimed });
  const set = { itemId: item.id, resting: undefined, dueAt: ledger.now() };
  return ledger.moveSlot(countExclusions(ledger, slot), {
    to: 'in_flight',
    set,
    itemId: item.id,
    ...claimed,
  });
}

const rest = (ledger: Ledger, slot: Slot, why: Finding): Slot =>
  ledger.moveSlot(slot, { set: { resting: true, dueAt: slot.at }, ...why });

function exclude(ledger: Ledger, slot: Slot, item: Item, objection: Objection): Slot {
  const set = { excluded: slot.excluded + 1 };
  if (set.excluded > EXCLUSIONS_LISTED) return ledger.updateSlot(slot, set);
  const entry =
    objection.action === 'wait'
      ? objected('passed_over', 'Passed over.', item, objection)
      : objected('excluded', 'Excluded by the filter.', item, objection);
  return ledger.moveSlot(slot, { set, ...entry });
}

/** A trail entry that says what was done with an item, and then what there was against it. */
function objected(code: string, done: string, item: Item, objection: Objection): Move {
  return { ...finding(code, say`${done} ${objection}`), itemId: item.id, check: objection.check, objection };
}

function countExclusions(ledger: Ledger, slot: Slot): Slot {
  const more = slot.excluded - EXCLUSIONS_LISTED;
  if (more <= 0) return { ...slot, excluded: 0 };
  const message = `${more} more ${more === 1 ? 'candidate was' : 'candidates were'} excluded.`;
  return ledger.moveSlot(slot, { set: { excluded: 0 }, code: 'more_excluded', message, count: more });
}

export async function heldItem(ledger: Ledger, slot: Slot): Promise<Item> {
  const item = await ledger.heldBy(slot);
  if (!item) throw new Error(`Slot ${slot.id} is ${slot.state} but holds no item.`);
  return item;
}

/** A gate, or the destination, objects to the item that the slot holds. */
export function refuse(ledger: Ledger, slot: Slot, item: Item, objection: Objection): Promise<Slot> {
  if (objection.action === 'wait') {
    putBack(ledger, item, slot, objection);
    return beginSearch(ledger, slot, objected('put_back', 'Put back.', item, objection));
  }
  setAside(ledger, item, slot, objection);
  const refused = objected('refused', 'Refused.', item, objection);
  return slot.oneOff
    ? end(ledger, slot, { ...refused, to: 'breached', reason: 'refused', detail: objection })
    : beginSearch(ledger, slot, refused);
}

/** A person is changing the item that the slot holds: it is checked again, or it leaves the slot. */
export async function tellSlot(ledger: Ledger, slot: Slot, { id: itemId }: Item, move: ItemMove) {
  const { to = 'claimed' } = move;
  if (to === 'claimed')
    return ledger.moveSlot(slot, {
      set: { checked: undefined, preparation: undefined },
      itemId,
      ...findingIn(move),
    });
  const detail = say`Withdrawn after its claim. ${move}`;
  if (!slot.oneOff) return beginSearch(ledger, slot, { itemId, ...finding('withdrawn', detail) });
  return end(ledger, { ...slot, ...NO_ITEM }, { to: 'skipped', reason: 'withdrawn', itemId, detail });
}

/** The item turns out to have gone out before, as after a restore. That is no loss, so it costs no cycle. */
export async function foundPublished(ledger: Ledger, slot: Slot, item: Item, uri: string): Promise<Slot> {
  const found = finding('found_published', 'Found at the destination, though this slot had not sent it.');
  if (slot.oneOff) return publish(ledger, slot, item, uri, found);
  const set = { publishedAt: ledger.now(), uri };
  await ledger.queueReturn(ledger.moveItem(item, { to: 'published', ...found, set }));
  return ledger.moveSlot(slot, { to: 'substitute_search', set: NO_ITEM, itemId: item.id, ...found });
}

/** Each search is a cycle, and the cycles are capped: recovery cannot eat the queue. */
async function beginSearch(ledger: Ledger, slot: Slot, why: Move): Promise<Slot> {
  const { maxSubstitutes } = ledger.channel;
  const substituteCycles = slot.substituteCycles + (slot.oneOff ? 0 : 1);
  const set = { ...NO_ITEM, resting: undefined };
  if (substituteCycles <= maxSubstitutes) {
    return ledger.moveSlot(slot, { ...why, to: 'substitute_search', set: { ...set, substituteCycles } });
  }
  const limit = technical(`maxSubstitutes is ${maxSubstitutes}`, `its limit is ${maxSubstitutes}`);
  const detail = say`${why} The slot may not search again (${limit}).`;
  const reason = why.itemId ? 'substitutes_exhausted' : 'no_candidate';
  return end(ledger, { ...slot, ...set }, { ...why, to: 'breached', reason, detail });
}

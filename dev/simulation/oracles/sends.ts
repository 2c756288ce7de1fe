import { isDeepStrictEqual } from 'node:util';
import type { Item } from '../../../src/domain/items/item.ts';
import type { Actor } from '../actor.ts';
import type { Sending, World } from '../world.ts';
import { isStale, mayTake, objectionTo } from './rules.ts';

export const onThePds = ({ landed, mirror }: World): Item[] =>
  landed.flatMap(({ itemId }) => mirror.items.get(itemId) ?? []);

/** As a request to publish leaves. A send begins with the write that records its attempt. */
export function checkSending({ world, name, lastWrite }: Actor, { slotId, itemId }: Sending): void {
  const { mirror, journal, timeline, scenario } = world;
  const slot = mirror.slots.get(slotId);
  const item = mirror.items.get(itemId);
  journal.note(name, `Sends ${itemId}.`);
  journal.count('work: sends');
  if (!slot || !item || !lastWrite) {
    journal.fail('G3', `${itemId} was sent with no attempt on record.`);
    return;
  }
  const now = timeline.now();
  // Nobody can know that a clock is about to be set back, so it is enough that it has shown the slot's time.
  journal.check('G4', timeline.peak >= slot.at, `${itemId} was sent before the time of ${slotId}.`);
  journal.check(
    'G4',
    now < slot.at + scenario.channel.grace,
    `${itemId} was sent after the deadline of ${slotId}.`,
  );
  journal.check('G6', !lastWrite.paused, `The send of ${itemId} began while the channel was paused.`);
  // Freshness is counted in whole seconds: a request cannot leave in the very millisecond of its slot.
  journal.check(
    'G6',
    !isStale(item, now - (now % 1000), scenario.channel),
    `${itemId} was stale when it was sent.`,
  );
}

/** As the PDS makes a post of it, which may be long after. */
export function checkLanding(world: World, sending: Sending): void {
  const { mirror, journal, landed, scenario } = world;
  const { slotId, itemId, texts } = sending;
  const slot = mirror.slots.get(slotId);
  const item = mirror.items.get(itemId);
  if (!slot || !item) {
    journal.fail('G3', `${itemId} was published by ${slotId}, and one is not stored.`);
    return;
  }
  const { text, thread = [] } = item.content;
  const isCurrent = isDeepStrictEqual(texts, [text, ...thread.map((post) => post.text)]);
  const objection = objectionTo(item, onThePds(world), world);

  journal.check('G1', !landed.some((each) => each.itemId === itemId), `${itemId} was published twice.`);
  journal.check('G2', !landed.some((each) => each.slotId === slotId), `${slotId} published a second item.`);
  journal.check('G6', item.state === 'claimed', `${itemId} was published though it is ${item.state}.`);
  journal.check('G2', item.slotId === slotId, `${slotId} published ${itemId}, which ${item.slotId} holds.`);
  journal.check(
    'G5',
    mayTake(slot, item, world),
    `${slotId} published ${itemId}, which is meant for another time.`,
  );
  journal.check('G6', isCurrent, `${itemId} was published as it stood before an edit.`);
  journal.check('G6', !objection, `${itemId} was published though it ${objection}.`);
  landed.push(sending);
  if (item.origin) journal.count(`items: published as ${item.origin.turn ? 'a return' : 'a recurrence'}`);
  if (scenario.tipTimes.has(slot.at)) journal.count('items: published in a slot for tips');
  if (thread.length > 0) journal.count('items: published as a thread');
  if (item.content.sequel_to) journal.count('items: published as a sequel');
}

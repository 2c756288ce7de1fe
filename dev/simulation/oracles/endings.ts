import type { Item } from '../../../src/domain/items/item.ts';
import type { Slot } from '../../../src/domain/slot-run/slot.ts';
import { MINUTE } from '../../../src/domain/time.ts';
import { isFilled } from '../mirror.ts';
import type { World } from '../world.ts';
import { isStale, mayTake, objectionTo } from './rules.ts';
import { onThePds } from './sends.ts';

/** Time for a dead execution to be noticed (75 s), for a round of the keeper and for two of the longest backoffs. */
const RECOVERY = 5 * MINUTE;

/** Where a request cannot be called back, nothing is sent for this long after one that was lost. */
const LEASE = 6 * MINUTE;

/** A search costs a cycle, unless it follows a substitute that the filter should never have offered. */
export function countCycles(world: World, before: Slot, slot: Slot): void {
  const { mirror } = world;
  const { channel } = world.scenario;
  const add = (count: number) => mirror.cycles.set(slot.id, (mirror.cycles.get(slot.id) ?? 0) + count);
  const lostItem = before.itemId !== undefined && slot.itemId === undefined;
  const hadNone = before.state === 'scheduled' && slot.state === 'substitute_search';
  if (lostItem || hadNone) add(1);
  const offered = before.state === 'substitute_search' && mirror.items.get(slot.itemId ?? '');
  if (
    offered &&
    (isStale(offered, slot.at, channel) || objectionTo(offered, mirror.inState('published'), world))
  )
    add(-1);
}

/** As a slot gets its outcome: it must agree with the PDS, and an empty slot needs an excuse. */
export function checkEnding(world: World, slot: Slot): void {
  const { mirror, journal, landed, weather, timeline, scenario } = world;
  const { grace, maxSubstitutes } = scenario.channel;
  const posted = landed.find(({ slotId }) => slotId === slot.id)?.itemId;
  const ending = `${slot.id} ended ${slot.state} (${slot.itemId ?? slot.reason})`;
  journal.check(
    'G3',
    posted === slot.itemId && isFilled(slot) === Boolean(posted),
    `${ending}, but posted ${posted}.`,
  );

  switch (slot.reason) {
    case 'paused':
      journal.check('G8', mirror.paused || mirror.resumedAt >= slot.at, `${ending} with no pause.`);
      break;
    case 'withdrawn':
    case 'refused':
      journal.check('G8', slot.oneOff, `${ending}, and sought no substitute.`);
      break;
    case 'no_candidate':
    case 'substitutes_exhausted': {
      const isSpent = !slot.oneOff && (mirror.cycles.get(slot.id) ?? 0) > maxSubstitutes;
      const eligible = isSpent ? undefined : eligibleFor(world, slot);
      journal.check('G8', !eligible, `${ending}, though ${eligible?.id} was eligible and cycles were left.`);
      break;
    }
    case 'missed':
    case 'login_failed':
    case 'destination_down': {
      const sinceDeadline = timeline.now() - slot.at - grace;
      const quiet = weather.quietFor() - Math.max(0, sinceDeadline);
      journal.check(
        'G8',
        quiet < RECOVERY + (world.mastodon ? LEASE : 0),
        `${ending}, though no fault struck for ${quiet} ms before its deadline.`,
      );
      break;
    }
  }
}

/** An item that the slot could have had at any moment from its time until now. */
function eligibleFor(world: World, slot: Slot): Item | undefined {
  const { mirror, timeline, scenario } = world;
  const { channel } = scenario;
  const stood = ({ id }: Item) => (mirror.writtenAt.get(id) ?? 0) < slot.at;
  return mirror
    .inState('queued')
    .filter((item) => stood(item) && mayTake(slot, item, world) && !isStale(item, timeline.peak, channel))
    .filter((item) => channel.maxSubstitutes > 0 || !item.placement.reserve)
    .find(
      (item) =>
        !objectionTo(item, onThePds(world), world) &&
        !objectionTo(item, mirror.inState('published').filter(stood), world),
    );
}

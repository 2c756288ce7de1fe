import { type Content, change, type Item, type ItemMove, isUnsent } from '../items/item.ts';
import type { EvergreenTerms } from '../items/timing.ts';
import { type Finding, finding } from '../problems/finding.ts';
import { say } from '../problems/sentence.ts';
import type { Channel } from '../schedule/channel.ts';
import { localTime } from '../schedule/local-time.ts';
import { parseSlotId } from '../slot-run/slot.ts';
import { type Instant, parseDuration, SECOND } from '../time.ts';
import { newOccurrence, occurrenceId } from './origin.ts';

// An evergreen has one unsent occurrence at a time. Publishing it queues the next, its return, which rests.

export const ENDED = 'evergreen_ended';

export const termsOf = ({ evergreen }: Content): EvergreenTerms =>
  evergreen === true ? {} : (evergreen ?? {});

export const isResting = ({ placement }: Item): boolean => placement.restingSince !== undefined;

export const restOf = ({ content }: Item, channel: Channel): number =>
  parseDuration(termsOf(content).after ?? '') ?? channel.evergreenAfter;

export const restsUntil = (item: Item, channel: Channel): Instant | undefined =>
  item.placement.restingSince && item.placement.restingSince + restOf(item, channel);

/** Why a return may not go out at `sendAt`, or ever after. */
export function whyEnded(item: Item, { timezone }: Channel, sendAt: Instant): Finding | undefined {
  const { content, origin: { turn } = {} } = item;
  if (!turn) return undefined;
  if (!content.evergreen) return finding(ENDED, 'It is no longer evergreen.');
  const { times = turn } = termsOf(content);
  if (turn > times)
    return finding(ENDED, `It was to go out ${times === 1 ? 'once' : `${times} times`}, and has.`);
  const end = returnsUntil(item);
  return end === undefined || sendAt <= end
    ? undefined
    : finding(ENDED, `It was evergreen until ${localTime(end, timezone)}.`);
}

/** The last instant at which a return may go out, if it has one. */
export function returnsUntil({ content, origin }: Item): Instant | undefined {
  const ends = [termsOf(content).until, content.expiresAt].filter((time) => time !== undefined);
  return origin?.turn && ends.length > 0 ? Math.min(...ends.map(Date.parse)) : undefined;
}

/** The occurrence after one that has gone out. It may be one that its terms rule out. */
export function nextTurn(last: Item, now: Instant): Item {
  const { turn: previous = 1, ...first } = last.origin ?? { id: last.id, recordKey: last.recordKey };
  const turn = previous + 1;
  // A send comes after its slot's time, which must not cost it the same slot when its rest is over.
  const restingSince =
    parseSlotId(last.slotId ?? '')?.at ?? Math.floor((last.publishedAt ?? now) / SECOND) * SECOND;
  const own = { id: occurrenceId(first.id, turn), origin: { ...first, turn }, placement: { restingSince } };
  return newOccurrence(last, own, finding('returns', `Queued to return, as ${last.id} has gone out.`), now);
}

/** Why a return would be of no use, however soon a slot were free for it. */
export const whyNoReturn = (item: Item, channel: Channel, now: Instant): Finding | undefined =>
  whyEnded(item, channel, Math.max(now, restsUntil(item, channel) ?? now));

export function returnOf(published: Item, channel: Channel, now: Instant): Item | undefined {
  const next = published.content.evergreen && nextTurn(published, now);
  return next && !whyNoReturn(next, channel, now) ? next : undefined;
}

/** A change of a return's terms may end it, or bring back one that its terms had ended. */
export function keepingToTerms(item: Item, move: ItemMove, channel: Channel, now: Instant): ItemMove {
  if (!item.origin?.turn || !move.set?.content) return move;
  const [changed] = change(item, move, now);
  const ended = whyNoReturn(changed, channel, now);
  if (ended && isUnsent(changed))
    return { ...move, to: 'cancelled', ...finding(ENDED, say`${move} ${ended}`) };
  return !ended && changed.setAside?.code === ENDED ? { ...move, to: 'queued' } : move;
}

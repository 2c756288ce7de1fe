import { isTimed } from '../../domain/gates/index.ts';
import { type Item, isPending } from '../../domain/items/item.ts';
import { countUnapproved } from '../../domain/planning/snapshot.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import { categoryAt } from '../../domain/schedule/categories.ts';
import { isPaused } from '../../domain/schedule/channel.ts';
import { DAY, type Instant } from '../../domain/time.ts';
import type { Outlook } from '../reports/look-ahead.ts';
import { isGap } from '../reports/stock.ts';
import { about, ITEMS_NAMED, items, type Need } from './need.ts';

/** What will go wrong in a channel's coming slots, unless someone acts. */
export const needsAhead = (outlook: Outlook, now: Instant): Need[] =>
  isPaused(outlook.snapshot.state)
    ? [...pause(outlook, now), ...approvals(outlook, now)]
    : [...approvals(outlook, now), ...gaps(outlook, now), ...atRisk(outlook, now)];

const urgencyOf = (at: Instant | undefined, now: Instant) =>
  at !== undefined && at - now < DAY ? 'now' : 'soon';

function pause({ snapshot }: Outlook, now: Instant): Need[] {
  const pins = snapshot.items
    .flatMap((item) => (item.placement.at === undefined ? [] : { item, at: item.placement.at }))
    .sort((a, b) => a.at - b.at)
    .slice(0, ITEMS_NAMED);
  return [
    {
      code: 'paused',
      urgency: 'now',
      ...say`The channel is paused, and its slots are skipped. ${remedy('restart', snapshot.channel.name)}`,
    },
    ...pins.map(
      ({ item, at }): Need => ({
        code: 'pin_paused',
        urgency: urgencyOf(at, now),
        at,
        ...about(item),
        ...say`It will be held if its channel is still paused at the time that it is pinned to. ${remedy('restart', item.channel)}`,
      }),
    ),
  ];
}

function approvals({ snapshot, unapproved, gapAt }: Outlook, now: Instant): Need[] {
  const count = countUnapproved(snapshot);
  if (count === 0) return [];
  const times = [gapAt, ...unapproved.map(({ placement }) => placement.at ?? placement.plannedFor)];
  const soonest = Math.min(...times.map((at) => at ?? Number.POSITIVE_INFINITY));
  const at = Number.isFinite(soonest) ? Math.max(soonest, now) : undefined;
  const words = say`Waiting for approval: ${snapshot.unread.length > 0 ? 'at least ' : ''}${items(count)}. ${remedy('approve_waiting')}`;
  return [{ code: 'not_approved', urgency: urgencyOf(at, now), at, count, ...words }];
}

/** One for each category. A slot whose time has come is past filling. */
function gaps({ snapshot: { channel }, coming }: Outlook, now: Instant): Need[] {
  const empty = coming.filter((slot) => isGap(slot) && !slot.oneOff && slot.at > now);
  const firsts = new Map(empty.toReversed().map(({ at }) => [categoryAt(channel, at), at]));
  return [...firsts].map(([category, at]) => {
    const count = empty.filter((slot) => categoryAt(channel, slot.at) === category).length;
    const slots = `${count === 1 ? '1 coming slot' : `${count} coming slots`}${category ? ` for "${category}"` : ''}`;
    const words = say`Nothing to send in ${slots}. ${remedy('add_stock_or_pause')}`;
    return { code: 'gap', urgency: urgencyOf(at, now), at, count, ...words };
  });
}

/** The items that a gate will stop, and those that wait for an item which is not coming. */
function atRisk({ snapshot, predictions, waiting }: Outlook, now: Instant): Need[] {
  function needOf(item: Item): Need | [] {
    const lost = predictions.get(item.id);
    if (lost && lost.state !== 'published') {
      const { state, at, check, other } = lost;
      const words = say`It will be ${state} when its turn comes. ${lost} ${isTimed(check) ? remedy('bring_forward') : ''}`;
      return {
        code: 'will_be_set_aside',
        urgency: urgencyOf(at, now),
        at,
        check,
        other,
        ...about(item),
        ...words,
      };
    }
    const why = waiting.get(item.id);
    const state = why?.other?.state;
    if (!why || !state || state === 'published' || isPending({ state })) return [];
    const words = say`${why} ${remedy('release', why.other?.id)}`;
    return { code: 'stuck', urgency: 'soon', check: why.check, other: why.other, ...about(item), ...words };
  }
  const all = snapshot.items.flatMap(needOf).sort((a, b) => (a.at ?? now) - (b.at ?? now));
  const count = all.length - ITEMS_NAMED;
  if (count <= 0) return all;
  const words = say`Also at risk: ${items(count)}. ${remedy('see_forecast')}`;
  return [...all.slice(0, ITEMS_NAMED), { code: 'more_at_risk', urgency: 'soon', count, ...words }];
}

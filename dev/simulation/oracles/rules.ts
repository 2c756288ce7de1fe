import type { Item } from '../../../src/domain/items/item.ts';
import type { Channel } from '../../../src/domain/schedule/channel.ts';
import type { Slot } from '../../../src/domain/slot-run/slot.ts';
import { type Instant, SECOND } from '../../../src/domain/time.ts';
import { isFilled } from '../mirror.ts';
import { firstIdOf } from '../stock.ts';
import type { World } from '../world.ts';

// The gates and the lanes, said again for the rows that the simulation makes. Calling the product's own would
// prove only that it agrees with itself.

export function mayTake(slot: Slot, item: Item, { scenario, mirror }: World): boolean {
  const { at, plannedFor = 0, reserve, restingSince } = item.placement;
  if (at !== undefined) return at === slot.at;
  const isTip = item.content.category === 'tips' && scenario.tipTimes.size > 0;
  if (slot.oneOff || (isTip !== scenario.tipTimes.has(slot.at) && (isTip || !reserve))) return false;
  if (restingSince === undefined) return reserve === true || plannedFor <= slot.at;
  const outings = mirror.inState('published').filter(({ id }) => firstIdOf(id) === firstIdOf(item.id));
  const filled = [...mirror.slots.values()].filter(isFilled);
  const timeOf = ({ id, publishedAt = 0 }: Item) =>
    filled.find(({ itemId }) => itemId === id)?.at ?? publishedAt - (publishedAt % SECOND);
  const last = Math.max(...outings.map(timeOf));
  const { after = '', times = Number.POSITIVE_INFINITY } = termsOf(item);
  return outings.length < times && last + Number.parseInt(after, 10) * SECOND <= slot.at;
}

const termsOf = ({ content: { evergreen } }: Item) => (typeof evergreen === 'object' ? evergreen : {});

/** Where labels keep their slots: an item that was labelled for the slot before it opened, and has lost it to `taken`. */
export function labelPassedOver(slot: Slot, taken: Item, world: World): Item | undefined {
  const { channel } = world.scenario;
  const { mirror } = world;
  const isOnLabel = ({ placement: { at, reserve, plannedFor } }: Item) =>
    at === undefined && !reserve && plannedFor === slot.at;
  if (channel.plannedFor !== 'keep' || taken.placement.at !== undefined || isOnLabel(taken)) return undefined;
  const mayWait = ({ approved, content }: Item) => (channel.approval && !approved) || content.sequel_to;
  const stood = ({ id }: Item) => (mirror.writtenAt.get(id) ?? 0) < slot.at - channel.lead;
  return mirror
    .inState('queued')
    .find((item) => isOnLabel(item) && mayTake(slot, item, world) && stood(item) && !mayWait(item));
}

/** Whether it is too late for an item: for its source, its expiry or the end of its returns. */
export function isStale(item: Item, at: Instant, { freshness }: Channel): boolean {
  const { source, expiresAt } = item.content;
  const ends = [expiresAt, item.id.includes('~') ? termsOf(item).until : undefined];
  if (ends.some((end) => end && at > Date.parse(end))) return true;
  return source !== undefined && at - Date.parse(source.publishedAt ?? '') > freshness;
}

/** What is wrong with `item`, apart from its age, once `published` have gone out. */
export function objectionTo(item: Item, published: Item[], { scenario, mirror }: World): string | undefined {
  const { topic, source, series, sequel_to, allowRepeat } = item.content;
  if (scenario.channel.approval && !item.approved) return 'is not approved';
  // The waiver covers a name that is no item's, though not the wait for an original that exists.
  if (sequel_to && allowRepeat && !mirror.items.has(sequel_to)) return undefined;
  if (sequel_to && !published.some(({ id }) => id === sequel_to)) return `follows ${sequel_to}`;
  if (allowRepeat) return undefined;
  const others = published.filter(({ id }) => firstIdOf(id) !== firstIdOf(item.id));
  const repeated = others.find((other) => wordsOf(other) === wordsOf(item));
  if (repeated) return `says the same as ${repeated.id}`;

  const firstOf = (id: string): string => {
    const original = published.find((other) => other.id === id)?.content.sequel_to;
    return original ? firstOf(original) : id;
  };
  const line = firstOf(sequel_to ?? item.id);
  const sibling = others
    .filter(({ id, content }) => firstOf(id) !== line && !(series && content.series === series))
    .find(
      ({ content }) => (topic && content.topic === topic) || (source && content.source?.url === source.url),
    );
  return sibling && `is a sibling of ${sibling.id}`;
}

/** A rehash is another item's text with a closing hashtag. */
const wordsOf = ({ content: { text, thread = [] } }: Item): string =>
  [text, ...thread.map((post) => post.text)].join().replace(/ #\w+$/, '');

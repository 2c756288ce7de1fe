import type { Item } from '../../../src/domain/items/item.ts';
import type { Channel } from '../../../src/domain/schedule/channel.ts';
import type { Slot } from '../../../src/domain/slot-run/slot.ts';
import type { Instant } from '../../../src/domain/time.ts';
import type { World } from '../world.ts';

// The gates and the lanes, said again for the rows that the simulation makes. Calling the product's own would
// prove only that it agrees with itself.

export function mayTake(slot: Slot, { placement: { at, plannedFor = 0, reserve } }: Item): boolean {
  if (at !== undefined) return at === slot.at;
  return !slot.oneOff && (reserve === true || plannedFor <= slot.at);
}

/** Where labels keep their slots: an item that was labelled for the slot before it opened, and has lost it to `taken`. */
export function labelPassedOver(
  slot: Slot,
  taken: Item,
  { scenario: { channel }, mirror }: World,
): Item | undefined {
  const isOnLabel = ({ placement: { at, reserve, plannedFor } }: Item) =>
    at === undefined && !reserve && plannedFor === slot.at;
  if (channel.plannedFor !== 'keep' || taken.placement.at !== undefined || isOnLabel(taken)) return undefined;
  const mayWait = ({ approved, content }: Item) => (channel.approval && !approved) || content.sequel_to;
  const stood = ({ id }: Item) => (mirror.writtenAt.get(id) ?? 0) < slot.at - channel.lead;
  return mirror.inState('queued').find((item) => isOnLabel(item) && stood(item) && !mayWait(item));
}

export const isStale = ({ content: { source } }: Item, at: Instant, { freshness }: Channel): boolean =>
  source !== undefined && at - Date.parse(source.publishedAt ?? '') > freshness;

/** What is wrong with `item`, apart from its age, once `published` have gone out. */
export function objectionTo(item: Item, published: Item[], { scenario, mirror }: World): string | undefined {
  const { topic, source, series, sequel_to, allowRepeat } = item.content;
  if (scenario.channel.approval && !item.approved) return 'is not approved';
  // The waiver covers a name that is no item's, though not the wait for an original that exists.
  if (sequel_to && allowRepeat && !mirror.items.has(sequel_to)) return undefined;
  if (sequel_to && !published.some(({ id }) => id === sequel_to)) return `follows ${sequel_to}`;
  if (allowRepeat) return undefined;
  const repeated = published.find((other) => wordsOf(other) === wordsOf(item));
  if (repeated) return `says the same as ${repeated.id}`;

  const firstOf = (id: string): string => {
    const original = published.find((other) => other.id === id)?.content.sequel_to;
    return original ? firstOf(original) : id;
  };
  const line = firstOf(sequel_to ?? item.id);
  const sibling = published
    .filter(({ id, content }) => firstOf(id) !== line && !(series && content.series === series))
    .find(
      ({ content }) => (topic && content.topic === topic) || (source && content.source?.url === source.url),
    );
  return sibling && `is a sibling of ${sibling.id}`;
}

/** A rehash is another item's text with a closing hashtag. */
const wordsOf = ({ content: { text, thread = [] } }: Item): string =>
  [text, ...thread.map((post) => post.text)].join().replace(/ #\w+$/, '');

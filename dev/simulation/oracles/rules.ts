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
  const { topic, source, sequel_to, allowRepeat } = item.content;
  if (scenario.channel.approval && !item.approved) return 'is not approved';
  // The waiver covers a name that is no item's, though not the wait for an original that exists.
  if (sequel_to && allowRepeat && !mirror.items.has(sequel_to)) return undefined;
  if (sequel_to) return published.some(({ id }) => id === sequel_to) ? undefined : `follows ${sequel_to}`;
  const sibling = published.find(
    ({ content }) => (topic && content.topic === topic) || (source && content.source?.url === source.url),
  );
  return sibling && !allowRepeat ? `is a sibling of ${sibling.id}` : undefined;
}

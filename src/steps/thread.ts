import type { Advanced, Published } from '../destinations/port.ts';
import type { Item } from '../domain/items/item.ts';
import { postsOf } from '../domain/items/post.ts';
import { finding } from '../domain/problems/finding.ts';
import { say, type Words } from '../domain/problems/sentence.ts';
import { publish } from '../domain/slot-run/outcomes.ts';
import type { Slot } from '../domain/slot-run/slot.ts';
import type { StoredLedger } from '../runtime/stored-ledger.ts';
import { type SendLock, saveSendLock } from '../store/rows/channels.ts';

// Where a thread goes out a post at a time, each post is an attempt of its own, and the item lists those that are out.
// The send lock is held from the first to the last, and an item with one post out never goes back to the queue.

export const isOut = (answer: { kind: string }): answer is Published | Advanced =>
  answer.kind === 'published' || answer.kind === 'advanced';

export const uriOf = (out: Published | Advanced): string =>
  out.kind === 'published' ? out.uri : out.posts[0].uri;

/** The item, with the posts that the destination has just named. */
export const withPosts = (item: Item, { posts }: Published | Advanced): Item =>
  posts ? { ...item, posts } : item;

const howMany = ({ posts = [], content }: Item): string =>
  `${posts.length} of its ${postsOf(content).length} posts`;

/** Stores what is out, so that the next attempt, in whatever process, starts after it. */
export function goOn(ledger: StoredLedger, slot: Slot, item: Item, lock: SendLock): Slot {
  const how = finding('post_sent', `Sent ${howMany(item)}: ${item.posts?.at(-1)?.uri}`);
  ledger.moveItem(item, { slotId: slot.id, ...how });
  saveSendLock(ledger.work.tx, slot.channel, { ...lock, attempts: [] });
  return ledger.moveSlot(slot, { set: { dueAt: ledger.now(), trouble: undefined }, itemId: item.id, ...how });
}

/** What is out cannot be taken back, and sending it again would repeat it. So the item is published as it stands. */
export async function cutShort(ledger: StoredLedger, slot: Slot, item: Item, why: Words): Promise<Slot> {
  const words = say`The thread ${item.id} was cut short after ${howMany(item)}. ${why}`;
  saveSendLock(ledger.work.tx, slot.channel, undefined);
  const filled = await publish(ledger, slot, item, item.posts?.[0]?.uri, finding('cut_short', words));
  ledger.notify(filled, 'cut_short', words);
  return filled;
}

import { isDeepStrictEqual } from 'node:util';
import type { Item } from '../../../src/domain/items/item.ts';
import type { State, Status } from '../../sandbox/mastodon/state.ts';
import { viewOf } from '../../sandbox/mastodon/view.ts';
import { checkLanding } from '../oracles/sends.ts';
import { itemIdIn } from '../stock.ts';
import type { Sending, World } from '../world.ts';

const owners = new WeakMap<Status, string>();

const statusesOf = ({ statuses }: State, itemId: string) =>
  statuses.filter((status) => (owners.get(status) ?? itemIdIn(status.text)) === itemId);

/** As the server saves one post. A thread's first stands for the item, and each of the rest must be next in its chain. */
export function checkStatus(world: World, server: State, sending: Sending, status: Status): void {
  const { journal, mirror } = world;
  const { slotId, itemId } = sending;
  owners.set(status, itemId);
  const item = mirror.items.get(itemId);
  const rest = item?.content.thread?.map(({ text }) => text) ?? [];
  if (!status.parent) {
    checkLanding(world, { ...sending, texts: [status.text, ...rest] });
    return;
  }

  const earlier = statusesOf(server, itemId).slice(0, -1);
  const isNext = status.parent === earlier.at(-1)?.id && status.text === rest[earlier.length - 1];
  journal.check('G1', isNext, `A post of ${itemId} was published twice, or out of its turn.`);
  const isHeld = item?.state === 'claimed' && item.slotId === slotId;
  journal.check('G2', isHeld, `${slotId} added a post to ${itemId}, which it does not hold.`);
}

/** In the end: the item lists just the statuses that the server has of it, and lacks some only if its slot says so. */
export function checkStatuses({ journal, mirror }: World, server: State, item: Item): void {
  const { id, state, content, posts = [], slotId = '' } = item;
  const own = statusesOf(server, id);
  const isListed = isDeepStrictEqual(
    own.map((status) => status.id),
    posts.map((post) => post.id),
  );
  journal.check(
    'G1',
    isListed,
    `${id} lists ${posts.length} posts, which are not the server's ${own.length}.`,
  );
  journal.check(
    'G3',
    item.uri === (own[0] && viewOf(server, own[0]).url),
    `${id} names ${item.uri}, which is not its post.`,
  );
  const whole = state === 'published' ? 1 + (content.thread?.length ?? 0) : 0;
  const isCutShort = mirror.slots.get(slotId)?.code === 'cut_short';
  const isRight = isCutShort ? own.length > 0 && own.length < whole : own.length === whole;
  journal.check(
    'G3',
    isRight,
    `${id} is ${isCutShort ? 'cut short' : state}, with ${own.length} posts of ${whole}.`,
  );
  if (isCutShort) journal.count('items: published as a thread that was cut short');
}

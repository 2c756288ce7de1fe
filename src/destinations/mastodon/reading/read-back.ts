import type { Item } from '../../../domain/items/item.ts';
import { postsOf, type SentPost } from '../../../domain/items/post.ts';
import { referenceOf } from '../../../domain/items/reference.ts';
import { picturesOf } from '../../../domain/items/video.ts';
import { type Instant, rfc3339 } from '../../../domain/time.ts';
import { unavailable } from '../../keyed.ts';
import { endOfLeases, leaseFrom } from '../../lease.ts';
import type { Absent, Advanced, Published, Recorded, Unavailable } from '../../port.ts';
import type { Payload } from '../sending/payload.ts';
import type { Account } from '../server/account.ts';
import { bodyOf } from '../server/api.ts';
import { isAlike, isSame } from './match.ts';
import { type Mark, statusesAfter } from './recent.ts';
import { findReferred } from './referred.ts';
import { boostOf, pathOfStatus, type Status, sentPostOf, statusSchema } from './statuses.ts';

// A status has no key to be looked up by, so it is known by what it says and by when it appeared. A fence holds a
// lease, and a mark: the account's newest status before the attempt. Whatever the attempt made comes after that.

const fenceOf = (now: Instant, newest: Status | undefined): string =>
  JSON.stringify({ lease: leaseFrom(now), mark: { id: newest?.id, at: newest?.created_at ?? 0 } });

export const readFence = (fence: string): { lease: string; mark: Mark } => JSON.parse(fence);

export const outcomeOf = ({ content }: Item, posts: [SentPost, ...SentPost[]]): Published | Advanced =>
  posts.length < postsOf(content).length
    ? { kind: 'advanced', posts }
    : { kind: 'published', uri: posts[0].uri, posts };

interface Search extends Partial<Recorded<Payload>> {
  /** How far back to read when no attempt says where to start. */
  mostPages?: number;
  /** Set if the attempts are known to have ended, whatever their leases say. */
  ended?: boolean;
}

/** Not every server lists a boost by its own time. Any earlier one was taken back when the item was prepared. */
async function ifBoosted({ api }: Account, id: string): Promise<Status | undefined> {
  const reply = await api('GET', pathOfStatus(id));
  const status = reply.status === 404 ? undefined : bodyOf(reply, statusSchema);
  return status?.reblogged ? status : undefined;
}

/** Finds what has gone out of an item beyond its stored `posts`. It is absent only once no attempt can still land. */
export async function readBack(
  account: Account,
  item: Item,
  { fences = [], payload, isTaken, outgoing, mostPages, ended }: Search,
): Promise<Published | Advanced | Absent | Unavailable> {
  const { clock } = account;
  const attempts = fences.map(readFence);
  const end = endOfLeases(attempts.map(({ lease }) => lease));
  // Asked before the read, so that nothing can land between the two.
  const isOver = attempts.length === 0 || ended || clock.now() >= end;
  const posts = [...(item.posts ?? [])];
  const mark = posts.at(-1) ?? attempts[0]?.mark;
  const { after, newest } = await statusesAfter(
    account,
    mark ?? { at: item.added.at },
    payload?.[0]?.visibility ?? item.content.visibility ?? account.target.visibility,
    mark ? undefined : mostPages,
  );

  async function firstThat(matches: (status: Status) => boolean) {
    for (const status of after) {
      if (matches(status) && !(await isTaken?.(sentPostOf(status).uri))) return status;
    }
    return undefined;
  }

  /** Before the payload is frozen this costs a request, so it is asked only if some status could be the item's. */
  async function referredId(): Promise<string | undefined> {
    const frozen = payload?.[0]?.referred?.id;
    if (frozen || !after.some((status) => status.reblog ?? status.in_reply_to_id)) return frozen;
    const found = await findReferred(account, (await outgoing?.()) ?? item);
    return found.kind === 'referred' ? found.status?.id : undefined;
  }

  const known = posts.length;
  const refers = known === 0 && referenceOf(item.content) !== undefined;
  const referred = refers ? await referredId() : undefined;
  if (item.content.repost && referred) {
    const isOurs = (status: Status) => status.reblog?.id === referred && status.account?.id === account.id;
    const boost = (await firstThat(isOurs)) ?? (attempts.length > 0 && (await ifBoosted(account, referred)));
    if (boost) return outcomeOf(item, [boostOf(boost, referred)]);
  }
  const sought = item.content.repost || (refers && !referred) ? [] : postsOf(item.content).slice(known);
  for (const post of sought) {
    const wanted = {
      text: post.text,
      spoiler: item.content.spoiler ?? '',
      parent: posts.at(-1)?.id ?? referred,
      alts: picturesOf(post).map(({ alt }) => alt),
      mediaIds: payload?.[posts.length]?.media.map(({ id }) => id),
    };
    // A near match is taken only where the other choice is to send a second time.
    const wouldResend = isOver && attempts.length > 0 && posts.length === known;
    const found =
      (await firstThat((status) => isSame(status, wanted))) ??
      (wouldResend && (await firstThat((status) => isAlike(status, wanted))));
    if (!found) break;
    posts.push(sentPostOf(found));
  }
  const [first, ...rest] = posts;
  if (first && posts.length > known) return outcomeOf(item, [first, ...rest]);
  if (isOver) return { kind: 'absent', fence: fenceOf(clock.now(), newest) };
  return unavailable(
    'destination_down',
    `The post is not there, but a request for it could still land until ${rfc3339(end)}.`,
  );
}

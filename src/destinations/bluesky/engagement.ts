import * as z from 'zod';
import type { Clock } from '../../domain/ports.ts';
import { isLoopback } from '../../net/secure-address.ts';
import { type Counted, count, type PostName } from '../engagement.ts';
import type { Unavailable } from '../port.ts';
import { unavailable } from './failures.ts';
import { postUri } from './post.ts';
import type { BlueskyTarget } from './target.ts';
import { type Connection, xrpc } from './xrpc.ts';

const APP_VIEW = 'https://public.api.bsky.app';

/** The most that `getPosts` takes. */
const BATCH = 25;

/** One address that is malformed would have the whole batch refused. */
const POST_URI = /^at:\/\/did:[a-z]+:[\w.:%-]+\/app\.bsky\.feed\.post\/[2-7a-z]{13}$/;

const reply = z.object({
  posts: z.array(
    z.object({ uri: z.string(), likeCount: count, repostCount: count, replyCount: count, quoteCount: count }),
  ),
});

/** The service that counts a channel's likes. Bluesky's is not asked about an account that it cannot know. */
export function appViewOf({ appView, handle, service, resolver, directory }: BlueskyTarget) {
  const isApart =
    directory !== undefined ||
    handle.endsWith('.test') ||
    [service, resolver].some((address) => address && isLoopback(address));
  return (appView ?? (!isApart && APP_VIEW)) || undefined;
}

/** It asks with no token, so it needs no login and uses none of the account's rate limits. */
export function engagementReader(
  appView: Connection,
  clock: Clock,
  findAccount: () => Promise<{ kind: 'found'; did: string } | Unavailable>,
) {
  return async (posts: PostName[]): Promise<Counted | Unavailable> => {
    const batch = posts.slice(0, BATCH);
    const account = batch.some(({ uri }) => !uri) ? await findAccount() : undefined;
    if (account?.kind === 'unavailable') return account;
    const addresses = batch.map(({ key, uri }) => uri ?? postUri(account?.did ?? '', key));
    const uris = addresses.filter((uri) => POST_URI.test(uri));
    if (uris.length === 0) return { kind: 'counted', counts: batch.map(() => ({})) };

    const query = uris.map((uri): [string, string] => ['uris', uri]);
    const answer = await xrpc(appView, { method: 'app.bsky.feed.getPosts', query, reply });
    if (answer.kind !== 'ok') return unavailable(answer, clock.now());
    const counts = addresses.map((address) => {
      const post = answer.reply.posts.find(({ uri }) => uri === address);
      return {
        likes: post?.likeCount,
        reposts: post?.repostCount,
        replies: post?.replyCount,
        quotes: post?.quoteCount,
      };
    });
    return { kind: 'counted', counts };
  };
}

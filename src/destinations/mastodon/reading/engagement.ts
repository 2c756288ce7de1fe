import * as z from 'zod';
import type { Instant } from '../../../domain/time.ts';
import { type Counted, count, type PostName } from '../../engagement.ts';
import type { Account } from '../server/account.ts';
import { bodyOf, type Reply } from '../server/api.ts';
import { statusSchema } from './statuses.ts';

/** The most ids that Mastodon takes at once. */
const BATCH = 20;

/** Of the 300 requests that a token has in five minutes, these are left for its slots. */
const KEPT_FOR_SLOTS = 150;

const counted = statusSchema.pick({ id: true, account: true, reblog: true }).extend({
  favourites_count: count,
  reblogs_count: count,
  replies_count: count,
  quotes_count: count,
});

type Status = z.output<typeof counted>;

/** Servers say in several ways that they have no such route, or no such status. */
const isUnknown = ({ status = 0 }: Reply): boolean => [400, 404, 405, 410, 422, 501].includes(status);

const restAfter = ({ allowance }: Reply): Instant | undefined =>
  allowance && allowance.left <= KEPT_FOR_SLOTS ? allowance.resetAt : undefined;

/** Reads statuses by their ids: in batches, or one at a time from a server that has been found not to take those. */
export function engagementReader() {
  let takesBatches = true;

  return async ({ api, id: owner }: Account, posts: PostName[]): Promise<Counted> => {
    const answer = (asked: PostName[], reply: Reply, statuses: Status[]): Counted => ({
      kind: 'counted',
      restUntil: restAfter(reply),
      counts: asked.map(({ key }) => {
        // An id that came from another server, or from a user's row, may be a stranger's status here.
        const status = statuses.find(
          ({ id, account, reblog }) => id === key && account?.id === owner && !reblog,
        );
        return {
          likes: status?.favourites_count,
          reposts: status?.reblogs_count,
          replies: status?.replies_count,
          quotes: status?.quotes_count,
        };
      }),
    });
    const ids = posts.slice(0, BATCH).map(({ key }) => encodeURIComponent(key));

    if (takesBatches) {
      const reply = await api('GET', `v1/statuses?${ids.map((id) => `id[]=${id}`).join('&')}`);
      takesBatches = !isUnknown(reply) && (reply.status !== 200 || Array.isArray(reply.body));
      if (takesBatches) return answer(posts.slice(0, BATCH), reply, bodyOf(reply, z.array(counted)));
    }
    const reply = await api('GET', `v1/statuses/${ids[0]}`);
    return answer(posts.slice(0, 1), reply, isUnknown(reply) ? [] : [bodyOf(reply, counted)]);
  };
}

import type { PostName } from '../../destinations/engagement.ts';
import { withAnswer } from '../../domain/engagement/counts.ts';
import { isPastFresh, paceOf } from '../../domain/engagement/pace.ts';
import type { Item } from '../../domain/items/item.ts';
import { pastPostKey } from '../../domain/items/past-post.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { DAY, HOUR, MINUTE } from '../../domain/time.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import {
  type Counting,
  listWithEngagement,
  readCounting,
  saveCounting,
  saveEngagement,
} from '../../store/rows/engagement.ts';
import type { Job } from '../job.ts';

/** In one run. The rest are still due at the next. */
const MOST_REQUESTS = 20;
/** A channel that has more than this within the age that is read has only its newest read. */
const MOST_POSTS = 5000;
const REST_AFTER_FAILURE = 30 * MINUTE;
const LONGEST_REST = DAY;

/** Reads the counts of the posts that are due, newest first. With none due, it asks the destination nothing. */
export const readEngagementJob: Job = {
  does: 'read likes and reposts',
  scope: 'channel',
  every: { local: 10 * MINUTE, aws: HOUR },
  urgency: 'beside_steps',
  async run(runtime, channel, mayGoOn) {
    const { engagement: read } = runtime.destination(channel.destination);
    if (!read) return;
    const tx = new Transaction(runtime.store);
    const now = runtime.clock.now();
    const { checkedAt, restUntil = 0, trouble } = await readCounting(tx, channel.name);
    if (now < restUntil && restUntil <= now + LONGEST_REST) return;

    const pace = paceOf(channel.name, now);
    const reach = pace.reach(checkedAt);
    const recent = await listWithEngagement(tx, channel.name, { since: now - reach, limit: MOST_POSTS });
    const due = recent.flatMap(({ item, engagement }) => {
      const name = pace.isDue(item.publishedAt, engagement?.askedAt) && nameOf(item, channel);
      return name ? { name, item, known: engagement?.known } : [];
    });

    /** It fails if another run, or an import, has come between. The next run then starts from what that left. */
    async function commit(counting: Counting): Promise<boolean> {
      const restUntil = counting.restUntil && Math.min(counting.restUntil, now + LONGEST_REST);
      saveCounting(tx, channel.name, { ...counting, restUntil, checkedAt: due.length > 0 ? checkedAt : now });
      return (await tx.commit()) === 'committed';
    }

    // Noting it saves the next run from looking as far back.
    if (due.length === 0 && (isPastFresh(reach) || trouble)) await commit({});
    for (let requests = 0; due.length > 0 && requests < MOST_REQUESTS && (await mayGoOn()); requests++) {
      const answer = await read(due.map(({ name }) => name));
      if (answer.kind === 'unavailable') {
        const restUntil = Math.max(answer.retryAt ?? 0, now + REST_AFTER_FAILURE);
        await commit({ trouble: answer.reason, restUntil });
        return;
      }
      for (const [index, { item, known }] of due.splice(0, answer.counts.length).entries()) {
        saveEngagement(tx, channel.name, {
          itemId: item.id,
          publishedAt: item.publishedAt,
          askedAt: now,
          known: withAnswer(known, answer.counts[index] ?? {}, now),
        });
      }
      if (!(await commit({ restUntil: answer.restUntil })) || answer.restUntil) return;
    }
  },
};

/** There is none for a repost, a deleted post, or history from a file, which says nothing of where its post is. */
function nameOf(item: Item, { formerly }: Channel): PostName | undefined {
  const { posts, uri, slotId, recordKey, content } = item;
  if (content.repost || item.unpublished?.deletedAt) return undefined;
  const key = posts?.[0]?.id ?? (uri || slotId ? recordKey : pastPostKey(item, formerly));
  return key ? { key, uri } : undefined;
}

import type { PastPost } from '../../port.ts';
import type { Account } from '../server/account.ts';
import { plainText } from './plain-text.ts';
import { listOf, pagesOf, type Status, sentPostOf } from './statuses.ts';

/** The account's own threads and single posts, oldest first. Boosts, direct messages and replies to others are left out. */
export async function readPastPosts(account: Account, progress?: (count: number) => void) {
  const statuses: Status[] = [];
  for await (const page of pagesOf(account, listOf(account))) {
    statuses.push(...page);
    progress?.(statuses.length);
  }
  const threadOf = new Map<string, PastPost>();
  const posts: PastPost[] = [];
  for (const status of statuses.reverse()) {
    if (status.reblog || status.visibility === 'direct') continue;
    const { id, uri, at } = sentPostOf(status);
    const parent = status.in_reply_to_id;
    const thread = parent ? threadOf.get(parent) : { key: id, uri, at, texts: [] };
    if (!thread) continue;
    if (!parent) posts.push(thread);
    thread.texts.push(plainText(status.content, { wholeLinks: true }));
    threadOf.set(id, thread);
  }
  return { kind: 'listed', posts } as const;
}

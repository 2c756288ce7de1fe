import * as z from 'zod';
import type { SentPost } from '../../../domain/items/post.ts';
import type { Account } from '../server/account.ts';
import { bodyOf, lenient } from '../server/api.ts';

/** The most that Mastodon gives at once. */
const PAGE = 40;

export const statusSchema = z.object({
  id: z.string().min(1).max(200),
  created_at: z.string().transform(Date.parse).pipe(z.number()),
  uri: z.string().max(2000),
  url: lenient(z.string().min(1).max(2000)),
  account: lenient(z.object({ id: z.string() })),
  in_reply_to_id: lenient(z.string().min(1)),
  /** HTML. */
  content: z.string().catch(''),
  spoiler_text: z.string().catch(''),
  visibility: lenient(z.string()),
  media_attachments: z.array(z.object({ id: z.string(), description: z.string().catch('') })).catch([]),
  /** Set if it is a boost of another status. */
  reblog: lenient(z.looseObject({ id: z.string() })),
  /** Whether the account has boosted it. */
  reblogged: lenient(z.boolean()),
});

export type Status = z.output<typeof statusSchema>;

export const sentPostOf = ({ id, url, uri, created_at }: Status): SentPost => ({
  id,
  uri: url ?? uri,
  at: created_at,
});

/** A boost is taken back by the id of what it boosts, so that is the one to keep. */
export const boostOf = (boost: Status, id: string): SentPost => ({ ...sentPostOf(boost), id });

export const pathOfStatus = (id: string): string => `v1/statuses/${encodeURIComponent(id)}`;

export const listOf = ({ id }: Account): string => `v1/accounts/${encodeURIComponent(id)}/statuses`;

/** Once anyone has boosted a post, snac lists only the boost, under the post's own time. */
function withPostBehind(status: Status, { id }: Account): Status[] {
  const post = status.reblog && statusSchema.safeParse(status.reblog).data;
  return post?.account?.id === id && post.created_at === status.created_at ? [status, post] : [status];
}

/**
 * A list of statuses, a page at a time and newest first. Going back by `max_id` is the one way that every server has,
 * and needs no order among ids, which are numbers only on some. A short page is no sign of the end.
 */
export async function* pagesOf(account: Account, list: string): AsyncGenerator<Status[]> {
  const seen = new Set<string>();
  for (let from = ''; ; ) {
    const reply = await account.api('GET', `${list}?limit=${PAGE}${from}`);
    const page = bodyOf(reply, z.array(statusSchema)).filter((status) => !seen.has(status.id));
    const last = page.at(-1);
    if (!last) return;
    for (const status of page) seen.add(status.id);
    yield page.flatMap((status) => withPostBehind(status, account));
    from = `&max_id=${encodeURIComponent(last.id)}`;
  }
}

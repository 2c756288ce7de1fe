import type { SentPost } from '../../../domain/items/post.ts';
import type { Account } from '../server/account.ts';
import { listOf, pagesOf, type Status } from './statuses.ts';

/** A place in the account's statuses: a status, which may since have been deleted, or with no `id` just a time. */
export type Mark = Pick<SentPost, 'at'> & Partial<Pick<SentPost, 'id'>>;

/** Mastodon keeps no more of a home timeline than this. */
const MOST_PAGES_OF_HOME = 20;

const isOpen = (visibility = 'public'): boolean => visibility === 'public' || visibility === 'unlisted';

async function readTo(account: Account, list: string, mark: Mark, mostPages: number) {
  const read: Status[] = [];
  let pages = 0;
  for await (const page of pagesOf(account, list)) {
    read.push(...page);
    const isPast = page.some(({ id }) => id === mark.id) || (page.at(-1)?.created_at ?? 0) < mark.at;
    if (isPast || ++pages >= mostPages) break;
  }
  const end = read.findIndex(({ id }) => id === mark.id);
  return {
    read,
    after: (end < 0 ? read : read.slice(0, end)).filter(({ created_at }) => created_at >= mark.at),
  };
}

/** The account's statuses that came after the mark, oldest first, and its newest. Any with this visibility is among them. */
export async function statusesAfter(
  account: Account,
  mark: Mark,
  visibility: string,
  mostPages = Number.POSITIVE_INFINITY,
) {
  const own = await readTo(account, listOf(account), mark, mostPages);
  // snac lists only what anyone may see, even to its author, and shows the rest on the home timeline.
  const isListed = isOpen(visibility) || own.read.some((status) => !isOpen(status.visibility));
  if (isListed) return { after: own.after.reverse(), newest: own.read[0] };
  const home = await readTo(account, 'v1/timelines/home', mark, Math.min(mostPages, MOST_PAGES_OF_HOME));
  const isOwn = (status: Status) => status.account?.id === account.id;
  const newest = [home.read.find(isOwn), own.read[0]]
    .flatMap((status) => status ?? [])
    .sort((a, b) => b.created_at - a.created_at);
  return { after: [...own.after, ...home.after.filter(isOwn)].reverse(), newest: newest[0] };
}

import type { Item } from '../../../domain/items/item.ts';
import { isSuccess } from '../../../net/reply.ts';
import type { Rejected, Removed, Unavailable } from '../../port.ts';
import { pathOfStatus } from '../reading/statuses.ts';
import type { Account } from '../server/account.ts';

const hostnameOf = (address: string) => (URL.canParse(address) ? new URL(address).hostname : undefined);

/** Deletes an item's statuses, the last first, or takes its boost back. */
export async function removeStatuses(
  { api, url, target }: Account,
  { content, posts = [] }: Item,
): Promise<Removed | Rejected | Unavailable> {
  const [first] = posts;
  if (!first) return { kind: 'rejected', reason: 'The ids of its posts are not on record.' };
  const elsewhere = {
    kind: 'rejected',
    reason: `It went to ${first.uri}, and its channel now posts to another account.`,
  } as const;
  // Another server would say 404, just as this one does of a status that has been deleted.
  const isHere = [url ?? target.service, target.service].map(hostnameOf).includes(hostnameOf(first.uri));
  if (!isHere && !content.repost) return elsewhere;

  for (const { id } of posts.toReversed()) {
    const path = pathOfStatus(id);
    const reply = await (content.repost ? api('POST', `${path}/unreblog`) : api('DELETE', path));
    if (isSuccess(reply.status ?? 0)) continue;
    if (reply.status !== 404) return reply.trouble;
    if (content.repost) continue;
    // So would this one, of another account's status.
    const still = await api('GET', path);
    if (still.status !== 404) return isSuccess(still.status ?? 0) ? elsewhere : still.trouble;
  }
  return { kind: 'removed' };
}

import * as z from 'zod';
import { referenceOf, verbOf } from '../../../domain/items/reference.ts';
import type { Outgoing, Rejected } from '../../port.ts';
import type { Account } from '../server/account.ts';
import { bodyOf } from '../server/api.ts';
import { pathOfStatus, type Status, sentPostOf, statusSchema } from './statuses.ts';

const foundSchema = z.object({ statuses: z.array(statusSchema) });

/** The address, and the id that it probably has on this server. */
function placeOf({ content, referred }: Outgoing, named: string, service: string) {
  // A reply to a thread goes on from its last post, and a boost shows its first.
  const post = referred?.posts?.at(content.repost ? 0 : -1);
  if (post)
    return { uri: post.uri, id: post.id, isSure: (status: Status) => sentPostOf(status).uri === post.uri };
  const uri = referred ? (referred.uri ?? '') : named;
  const url = URL.canParse(uri) ? new URL(uri) : undefined;
  const id = url?.host === new URL(service).host ? /(\w+)\/?$/.exec(url.pathname)?.[1] : undefined;
  return { uri, id, isSure: () => true };
}

/**
 * The status that an item replies to or boosts, as the account's own server knows it. Each server gives a status an
 * id of its own, so one from elsewhere is searched for, which makes the server fetch it.
 */
export async function findReferred(
  { api, target }: Account,
  item: Outgoing,
): Promise<{ kind: 'referred'; status?: Status } | Rejected> {
  const named = referenceOf(item.content);
  if (named === undefined) return { kind: 'referred' };
  const rejected = (why: string): Rejected => ({
    kind: 'rejected',
    reason: `The post that it ${verbOf(item.content)}, ${named}, ${why}`,
    remedy: 'change_reference',
  });
  const { uri, id, isSure } = placeOf(item, named, target.service);
  const direct = id === undefined ? undefined : await api('GET', pathOfStatus(id));
  const own = direct && direct.status !== 404 ? bodyOf(direct, statusSchema) : undefined;
  if (own && isSure(own)) return { kind: 'referred', status: own };
  if (!/^https?:/.test(uri)) return rejected('has no address that a server can look up.');

  const query = new URLSearchParams({ q: uri, type: 'statuses', resolve: 'true', limit: '1' });
  const search = await api('GET', `v2/search?${query}`);
  const gone = 'is deleted or cannot be found.';
  if (search.status === 403)
    return rejected(direct ? gone : 'is on another server, and the token lacks read:search to find it.');
  const [status] = bodyOf(search, foundSchema).statuses;
  return status ? { kind: 'referred', status } : rejected(gone);
}

import * as z from 'zod';
import type { Item } from '../../../domain/items/item.ts';
import { postsOf } from '../../../domain/items/post.ts';
import type { Clock } from '../../../domain/ports.ts';
import type { Rejected, Removed, Unavailable } from '../../port.ts';
import type { Session } from '../account/session.ts';
import { partsOf } from '../addresses.ts';
import { unavailable } from '../failures.ts';
import { keyOfPost, POST, REPOST, THREADGATE } from '../post.ts';

/** The last post first, so that no reply is left without its parent, and no thread without its rule on replies. */
function recordsOf({ content }: Item, rkey: string): { collection: string; rkey: string }[] {
  if (content.repost) return [{ collection: REPOST, rkey }];
  const posts = postsOf(content).map((_, index) => ({ collection: POST, rkey: keyOfPost(rkey, index) }));
  // Its owner may have added the rule in an app.
  return [...posts.reverse(), { collection: THREADGATE, rkey }];
}

/** One call a record: that succeeds if the record is gone already, where one atomic write would fail as a whole. */
export async function removeRecords(
  session: Session,
  clock: Clock,
  item: Item,
): Promise<Removed | Rejected | Unavailable> {
  const result = await session.login();
  if (result.kind === 'unavailable') return result;
  const { author, rkey } = partsOf(item.uri ?? '');
  if (author.startsWith('did:') && author !== result.login.did)
    return {
      kind: 'rejected',
      reason: `It went to ${author}, and its channel now posts to another account.`,
    };
  for (const record of recordsOf(item, rkey || item.recordKey)) {
    const answer = await session.call((repo) => ({
      method: 'com.atproto.repo.deleteRecord',
      input: { repo, ...record },
      reply: z.unknown(),
    }));
    if (answer.kind !== 'ok') return unavailable(answer, clock.now());
  }
  return { kind: 'removed' };
}

import * as z from 'zod';
import { postsOf } from '../../../domain/items/post.ts';
import { referenceOf, verbOf } from '../../../domain/items/reference.ts';
import type { Instant } from '../../../domain/time.ts';
import type { Outgoing, Rejected, Unavailable } from '../../port.ts';
import { isPostAddress, partsOf } from '../addresses.ts';
import { unavailable } from '../failures.ts';
import { keyOfPost, POST, type PreparedThread, postUri, THREADGATE } from '../post.ts';
import { readRecord, strongRef } from '../resolve.ts';
import type { Connection } from '../xrpc.ts';

const withRoot = strongRef.extend({
  value: z.object({ reply: z.object({ root: strongRef }).optional().catch(undefined) }),
});
const threadgate = z.object({ value: z.object({ allow: z.array(z.unknown()).optional().catch(undefined) }) });

type Referring = { kind: 'referring'; refs: Pick<PreparedThread, 'reply' | 'subject'>; note?: string };

/** A reply to a thread goes on from its last post, and a repost shows its first. */
function addressOf({ content, referred, quotes }: Outgoing, named: string): string {
  if (!referred) return quotes?.[named] ?? named;
  const { author, rkey } = partsOf(referred.uri ?? '');
  const index = content.repost ? 0 : postsOf(referred.content).length - 1;
  return postUri(author, keyOfPost(rkey, index));
}

/** Reads the post that the item replies to or reposts. It never goes without. `did` is the account's. */
export async function resolveReference(
  item: Outgoing,
  { pds, did, now }: { pds: Connection; did: string; now: Instant },
): Promise<Referring | Rejected | Unavailable> {
  const named = referenceOf(item.content);
  if (named === undefined) return { kind: 'referring', refs: {} };
  const rejected = (why: string): Rejected => ({
    kind: 'rejected',
    reason: `The post that it ${verbOf(item.content)}, ${named}, ${why}`,
    remedy: 'change_reference',
  });
  const address = addressOf(item, named);
  if (!isPostAddress(address)) return rejected('has no address on Bluesky.');
  const post = await readRecord(pds, address, POST, withRoot);
  if (post.kind !== 'ok')
    return post.status === 400
      ? rejected(`is deleted or cannot be found. ${post.reason}`)
      : unavailable(post, now);
  const { value, ...parent } = post.reply;
  if (item.content.repost) return { kind: 'referring', refs: { subject: parent } };

  // The PDS takes a wrong root, or a reply that is not allowed, and then no app shows it.
  const root = value.reply?.root ?? parent;
  const referring = { kind: 'referring', refs: { reply: { root, parent } } } as const;
  if (partsOf(root.uri).author === did) return referring;
  const gate = await readRecord(pds, root.uri, THREADGATE, threadgate);
  if (gate.kind !== 'ok') return gate.status === 400 ? referring : unavailable(gate, now);
  const { allow } = gate.reply.value;
  if (allow?.length === 0) return rejected('takes no replies: its author has turned them off.');
  return allow
    ? { ...referring, note: 'Only some accounts may reply there, so this reply may be hidden.' }
    : referring;
}

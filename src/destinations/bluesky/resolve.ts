import * as z from 'zod';
import type { Instant } from '../../domain/time.ts';
import type { Rejected, Unavailable } from '../port.ts';
import { unavailable } from './failures.ts';
import { POST, postUri, type StrongRef } from './post.ts';
import { type Connection, type Failed, xrpc } from './xrpc.ts';

/** As strict as the PDS, which would refuse the whole post over a malformed DID. */
const resolved = z.object({
  did: z
    .string()
    .max(2048)
    .regex(/^did:[a-z]+:[\w.:%-]*[\w.-]$/),
});

export const resolveHandle = (pds: Connection, handle: string) =>
  xrpc(pds, { method: 'com.atproto.identity.resolveHandle', query: { handle }, reply: resolved });

const ADDRESS = /^(?:at:\/\/|https:\/\/bsky\.app\/profile\/)([^/]+)\/[^/]+\/([^/?]+)/;

/** A post's words may make no sense without what it quotes, so it never goes without. */
export async function resolveQuote(
  pds: Connection,
  address: string,
  now: Instant,
): Promise<{ kind: 'quoted'; ref: StrongRef } | Rejected | Unavailable> {
  const failure = (failed: Failed): Rejected | Unavailable =>
    failed.status === 400
      ? {
          kind: 'rejected',
          reason: `The post that it quotes, ${address}, is deleted or cannot be found. ${failed.reason}`,
          remedy: 'change_quote',
        }
      : unavailable(failed, now);

  const [, author = '', rkey = ''] = ADDRESS.exec(address.replace(/%3A/gi, ':')) ?? [];
  let repo = author;
  if (!author.startsWith('did:')) {
    const answer = await resolveHandle(pds, author);
    if (answer.kind !== 'ok') return failure(answer);
    repo = answer.reply.did;
  }
  // A PDS passes this on for an account that it does not hold.
  const answer = await xrpc(pds, {
    method: 'com.atproto.repo.getRecord',
    query: { repo, collection: POST, rkey },
    reply: z.object({ cid: z.string().min(1) }),
  });
  if (answer.kind !== 'ok') return failure(answer);
  return { kind: 'quoted', ref: { uri: postUri(repo, rkey), cid: answer.reply.cid } };
}

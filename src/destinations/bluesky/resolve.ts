import * as z from 'zod';
import type { Instant } from '../../domain/time.ts';
import type { Rejected, Unavailable } from '../port.ts';
import { partsOf } from './addresses.ts';
import { unavailable } from './failures.ts';
import { POST, postUri, type StrongRef } from './post.ts';
import { type Connection, xrpc } from './xrpc.ts';

const POSTGATE = 'app.bsky.feed.postgate';

/** As strict as the PDS, which would refuse the whole post over a malformed DID. */
const resolved = z.object({
  did: z
    .string()
    .max(2048)
    .regex(/^did:[a-z]+:[\w.:%-]*[\w.-]$/),
});

export const resolveHandle = (pds: Connection, handle: string) =>
  xrpc(pds, { method: 'com.atproto.identity.resolveHandle', query: { handle }, reply: resolved });

/** The address by its author's DID, for one that gives a handle. */
export async function lastingAddress(resolver: Connection, address: string): Promise<string | undefined> {
  const { author, rkey } = partsOf(address);
  const answer = author.startsWith('did:') ? undefined : await resolveHandle(resolver, author);
  return answer?.kind === 'ok' ? postUri(answer.reply.did, rkey) : undefined;
}

export const strongRef = z.object({ uri: z.string().startsWith('at://did:'), cid: z.string().min(1) });
const postgate = z.object({
  value: z.object({ embeddingRules: z.array(z.object({ $type: z.string() })).catch([]) }),
});

/**
 * A PDS passes this on for an account that it does not hold. A handle goes as it is, because `resolveHandle` answers
 * the same in an outage as for a handle that does not exist.
 */
export function readRecord<Reply>(
  pds: Connection,
  address: string,
  collection: string,
  reply: z.ZodType<Reply>,
) {
  const { author: repo, rkey } = partsOf(address);
  return xrpc(pds, { method: 'com.atproto.repo.getRecord', query: { repo, collection, rkey }, reply });
}

/** A post's words may make no sense without what it quotes, so it never goes without. `did` is who quotes it. */
export async function resolveQuote(
  { pds, did, now }: { pds: Connection; did: string; now: Instant },
  address: string,
  lasting = address,
): Promise<{ kind: 'quoted'; ref: StrongRef } | Rejected | Unavailable> {
  const rejected = (why: string): Rejected => ({
    kind: 'rejected',
    reason: `The post that it quotes, ${address}, ${why}`,
    remedy: 'change_quote',
  });
  const [post, gate] = await Promise.all([
    readRecord(pds, lasting, POST, strongRef),
    readRecord(pds, lasting, POSTGATE, postgate),
  ]);
  if (post.kind !== 'ok') {
    return post.status === 400
      ? rejected(`is deleted or cannot be found. ${post.reason}`)
      : unavailable(post, now);
  }
  const quoted = { kind: 'quoted', ref: post.reply } as const;
  // An author's rule does not bind the author.
  if (partsOf(post.reply.uri).author === did) return quoted;
  if (gate.kind !== 'ok') return gate.status === 400 ? quoted : unavailable(gate, now);
  const forbidden = gate.reply.value.embeddingRules.some(({ $type }) => $type === `${POSTGATE}#disableRule`);
  return forbidden ? rejected('may not be quoted: its author has turned quotes off.') : quoted;
}

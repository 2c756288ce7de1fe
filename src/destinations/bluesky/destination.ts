import * as z from 'zod';
import type { Item } from '../../domain/items/item.ts';
import { SECOND } from '../../domain/time.ts';
import type { DestinationParts } from '../kind.ts';
import type { Destination, Published, Unavailable } from '../port.ts';
import { destinationDown, failedSend, isMissingRecord, unavailable } from './failures.ts';
import { loginStore } from './login-store.ts';
import { readPastPosts } from './past-posts.ts';
import { POST, type PreparedThread, postUri, type Write, writesOf } from './post.ts';
import { prepareThread } from './prepare.ts';
import { resolveHandle } from './resolve.ts';
import { openSession } from './session.ts';
import type { BlueskyTarget } from './target.ts';
import { pretendToUpload, uploader } from './upload.ts';
import type { Call } from './xrpc.ts';

/** How long a thread waits for its mentions and cards. */
const STALL_AFTER = 6 * SECOND;

const recordReply = z.object({ uri: z.string().startsWith('at://') });
const writesReply = z.object({ commit: z.object({ cid: z.string() }) });
const remnantReply = z.object({
  value: z.object({ reply: z.object({ root: recordReply }).optional(), post: z.string().optional() }),
});
const commitReply = z.object({ cid: z.string().min(1) });

export function blueskyDestination(
  target: BlueskyTarget,
  { secrets, clock, attachments, transport, timeout = 10 * SECOND }: Omit<DestinationParts, 'dir'>,
): Destination<PreparedThread, Write[]> {
  const session = openSession(target, { secrets, clock, timeout, transport });
  const stallAfter = Math.min(timeout, STALL_AFTER);

  async function readHead(): Promise<{ kind: 'head'; cid: string } | Unavailable> {
    const answer = await session.call((did) => ({
      method: 'com.atproto.sync.getLatestCommit',
      query: { did },
      reply: commitReply,
    }));
    return answer.kind === 'ok' ? { kind: 'head', cid: answer.reply.cid } : unavailable(answer, clock.now());
  }

  async function readKey(item: Item): Promise<Published | { kind: 'absent' } | Unavailable> {
    const answer = await session.call((repo) => ({
      method: 'com.atproto.repo.getRecord',
      query: { repo, collection: POST, rkey: item.recordKey },
      reply: recordReply,
    }));
    if (answer.kind === 'ok') return { kind: 'published', uri: answer.reply.uri };
    if (answer.kind === 'failed' && isMissingRecord(answer)) return { kind: 'absent' };
    return unavailable(answer, clock.now());
  }

  async function moveHeadPast(fences: string[]): Promise<{ kind: 'head' } | Unavailable> {
    const before = await readHead();
    if (before.kind === 'unavailable' || !fences.includes(before.cid)) return before;
    const answer = await session.call((repo) => ({
      method: 'com.atproto.repo.applyWrites',
      // Fenced like a send, so that if it straggles it cannot spoil the fence of a later one.
      input: { repo, writes: [], swapCommit: before.cid },
      reply: z.unknown(),
    }));
    // The answer proves nothing either way: it may be lost, or a server may skip a write of nothing.
    const after = await readHead();
    if (after.kind === 'unavailable' || !fences.includes(after.cid)) return after;
    if (answer.kind !== 'ok') return unavailable(answer, clock.now());
    return destinationDown(
      `An earlier send to @${target.handle} could still land, because an empty write did not move the ` +
        "repository's head. Any post or like from the account will move it.",
    );
  }

  /**
   * A PDS answers 500 to creating a record that exists. The first post was read back as absent, so if any other
   * record is there, the thread went out before and its owner has deleted the first post since.
   */
  async function hasRemnant(writes: Write[], uri: string): Promise<boolean> {
    const answers = await Promise.all(
      writes.slice(1).map(({ collection, rkey }) =>
        session.call((repo) => ({
          method: 'com.atproto.repo.getRecord',
          query: { repo, collection, rkey },
          reply: remnantReply,
        })),
      ),
    );
    const records = answers.flatMap((answer) => (answer.kind === 'ok' ? answer.reply.value : []));
    return records.some(({ reply, post }) => (reply?.root.uri ?? post) === uri);
  }

  /** Logging in would store a login, so this makes do with the stored one, or with public knowledge. */
  async function findAccount(): Promise<{ kind: 'found'; did: string; pds: string } | Unavailable> {
    const login = await loginStore(target, secrets).read();
    if (login) return { kind: 'found', did: login.did, pds: login.pds };
    const answer = await resolveHandle({ service: target.service, timeout, transport }, target.handle);
    if (answer.kind !== 'ok') return destinationDown(`@${target.handle} was not found. ${answer.reason}`);
    return { kind: 'found', did: answer.reply.did, pds: target.service };
  }

  return {
    async prepare(item, deadline = Number.POSITIVE_INFINITY) {
      // Asked only so that an expired token is renewed now, and not when the slot's time has come.
      const probe = await session.call(() => ({
        method: 'com.atproto.server.getSession',
        query: {},
        reply: z.unknown(),
      }));
      const result = probe.kind === 'unavailable' ? probe : await session.login();
      if (result.kind === 'unavailable') return result;
      const now = clock.now();
      return prepareThread(item, {
        target,
        did: result.login.did,
        pds: { service: result.login.pds, timeout, transport },
        attachments,
        upload: uploader(session, clock),
        stallAfter: Math.min(stallAfter, (deadline - now) / 2),
        now,
      });
    },

    async rehearse(item, images) {
      const account = await findAccount();
      if (account.kind === 'unavailable') return account;
      return prepareThread(item, {
        target,
        did: account.did,
        pds: { service: account.pds, timeout, transport },
        attachments: attachments && { ...attachments, image: (hash) => images.get(hash) },
        upload: pretendToUpload,
        stallAfter,
        now: clock.now(),
      });
    },

    async lookUp(item) {
      const head = await readHead();
      if (head.kind === 'unavailable') return head;
      const key = await readKey(item);
      return key.kind === 'absent' ? { kind: 'absent', fence: head.cid } : key;
    },

    compose: (item, preparation, at) => writesOf(preparation, item.recordKey, at),

    async send(item, writes, fence, deadline) {
      let uri = '';
      const answer = await session.call(
        (repo) => {
          uri = postUri(repo, item.recordKey);
          return writeCall(repo, writes, fence);
        },
        { deadline },
      );
      if (answer.kind === 'unavailable') return answer;
      if (answer.kind === 'ok' || (answer.status === 500 && (await hasRemnant(writes, uri)))) {
        return { kind: 'published', uri };
      }
      return failedSend(answer, clock.now());
    },

    pastPosts: (progress) => readPastPosts(session, clock, progress),

    async settle(item, fences) {
      const head = await moveHeadPast(fences);
      return head.kind === 'unavailable' ? head : readKey(item);
    },
  };
}

/** Neither call can overwrite a record, or land once the head has left `swapCommit`. */
function writeCall(repo: string, writes: Write[], swapCommit: string): Call<unknown> {
  const [first, second] = writes;
  if (first && !second) {
    const { collection, rkey, value: record } = first;
    const input = { repo, collection, rkey, record, swapRecord: null, swapCommit };
    return { method: 'com.atproto.repo.putRecord', input, reply: recordReply };
  }
  const creates = writes.map((write) => ({ $type: 'com.atproto.repo.applyWrites#create', ...write }));
  return {
    method: 'com.atproto.repo.applyWrites',
    input: { repo, writes: creates, swapCommit },
    reply: writesReply,
  };
}

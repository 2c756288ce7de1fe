import * as z from 'zod';
import type { Item } from '../../domain/items/item.ts';
import { type Instant, MINUTE, SECOND } from '../../domain/time.ts';
import type { DestinationParts } from '../kind.ts';
import type { Destination, Unavailable } from '../port.ts';
import { connector } from './account/connect.ts';
import { findHome } from './account/find-home.ts';
import { openSession } from './account/session.ts';
import { appViewOf, engagementReader } from './engagement.ts';
import { removeRecords } from './existing-posts/remove.ts';
import { destinationDown, failedSend } from './failures.ts';
import { loginStore } from './login-store.ts';
import { readPastPosts } from './past-posts.ts';
import { collectionOf, hasUploads, type PreparedThread, REPOST, type Write, writesOf } from './post.ts';
import { prepareThread } from './prepare.ts';
import { openRepository, recordReply } from './repository.ts';
import { lastingAddress, resolveHandle } from './resolve.ts';
import type { BlueskyTarget } from './target.ts';
import { pretendToUpload, uploader } from './upload.ts';
import type { Call } from './xrpc.ts';

/** How long a thread waits for its mentions and cards. */
const STALL_AFTER = 6 * SECOND;

const UPLOAD_AGAIN_AFTER = 30 * MINUTE;

const writesReply = z.object({ commit: z.object({ cid: z.string() }) });

export function blueskyDestination(
  target: BlueskyTarget,
  { secrets, clock, attachments, ...access }: Omit<DestinationParts, 'dir'>,
): Destination<PreparedThread, Write[]> {
  const connect = connector(target, access);
  const session = openSession(target, { secrets, clock, connect });
  const { readHead, readKey, hasRemnant, settle } = openRepository(target, session, clock);
  const stallAfter = Math.min(connect.resolver.timeout, STALL_AFTER);
  const appView = appViewOf(target);
  let uploadedAgain: { recordKey: string; at: Instant } | undefined;

  /** Logging in would store a login, so this makes do with the stored one, or with public knowledge. */
  async function findAccount(): Promise<{ kind: 'found'; did: string; pds: string } | Unavailable> {
    const login = await loginStore(target, secrets).read();
    if (login) return { kind: 'found', did: login.did, pds: login.pds };
    const answer = await resolveHandle(connect.resolver, target.handle);
    if (answer.kind !== 'ok') return destinationDown(`@${target.handle} was not found. ${answer.reason}`);
    const home = await findHome(target, connect, answer.reply.did);
    return home.kind === 'home' ? { kind: 'found', did: answer.reply.did, pds: home.pds } : home;
  }

  /**
   * A PDS that has swept an upload's file answers a bare 500. So the send is settled, and its images are uploaded
   * afresh. That is tried once: if it fails again the cause is another, and the usual retries count against it.
   */
  async function ifSwept(item: Item, fence: string, reason: string) {
    const { recordKey } = item;
    if (uploadedAgain?.recordKey === recordKey && clock.now() - uploadedAgain.at < UPLOAD_AGAIN_AFTER)
      return undefined;
    const settled = await settle(item, [fence]);
    if (settled.kind !== 'absent') return settled.kind === 'published' ? settled : undefined;
    uploadedAgain = { recordKey, at: clock.now() };
    return {
      kind: 'stale_preparation',
      reason: `${reason} Nothing landed, and its uploads may have been swept.`,
    } as const;
  }

  return {
    async prepare(item, deadline = Number.POSITIVE_INFINITY, clips = []) {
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
        pds: connect.to(result.login.pds),
        attachments,
        upload: uploader(session, clock),
        stallAfter: Math.min(stallAfter, (deadline - now) / 2),
        now,
        clips,
      });
    },

    async rehearse(item, images, clips) {
      const account = await findAccount();
      if (account.kind === 'unavailable') return account;
      return prepareThread(item, {
        target,
        did: account.did,
        pds: connect.to(account.pds),
        attachments: attachments && { ...attachments, image: (hash) => images.get(hash) },
        upload: pretendToUpload,
        stallAfter,
        now: clock.now(),
        clips,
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
          uri = `at://${repo}/${collectionOf(item.content)}/${item.recordKey}`;
          return writeCall(repo, writes, fence);
        },
        { deadline },
      );
      if (answer.kind === 'unavailable') return answer;
      if (answer.kind === 'ok' || (answer.status === 500 && (await hasRemnant(writes, uri)))) {
        return { kind: 'published', uri };
      }
      const swept =
        answer.status === 500 && hasUploads(writes) && (await ifSwept(item, fence, answer.reason));
      return swept || failedSend(answer, clock.now());
    },

    remove: (item) => removeRecords(session, clock, item),

    engagement: appView ? engagementReader(connect.trusted(appView), clock, findAccount) : undefined,

    pastPosts: (progress) => readPastPosts(session, clock, progress),

    lastingAddress: (quote) => lastingAddress({ ...connect.resolver, timeout: stallAfter }, quote),

    settle,
  };
}

/** None of these calls can overwrite a record, or land once the head has left `swapCommit`. */
function writeCall(repo: string, writes: Write[], swapCommit: string): Call<unknown> {
  const [first, second] = writes;
  if (first && !second) {
    const { collection, rkey, value: record } = first;
    const input = { repo, collection, rkey, record, swapCommit };
    // Apps ignore a second repost of one post. Only this call deletes the account's earlier one, in the same commit.
    if (collection === REPOST) return { method: 'com.atproto.repo.createRecord', input, reply: recordReply };
    return {
      method: 'com.atproto.repo.putRecord',
      input: { ...input, swapRecord: null },
      reply: recordReply,
    };
  }
  const creates = writes.map((write) => ({ $type: 'com.atproto.repo.applyWrites#create', ...write }));
  return {
    method: 'com.atproto.repo.applyWrites',
    input: { repo, writes: creates, swapCommit },
    reply: writesReply,
  };
}

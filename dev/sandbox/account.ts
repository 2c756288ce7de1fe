import { randomBytes } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { PDS } from '@atproto/pds';
import { z } from 'zod';
import type {
  BlobRef,
  PostRecord,
  RepostRecord,
  ThreadgateRecord,
} from '../../src/destinations/bluesky/post.ts';

export interface Post<Value = PostRecord> {
  uri: string;
  rkey: string;
  cid: string;
  value: Value;
}

/** An account, and what its owner can do to it. None of it passes through a proxy. */
export interface Account {
  handle: string;
  password: string;
  did: string;
  /** Oldest `createdAt` first. */
  posts(): Promise<Post[]>;
  threadgates(): Promise<Post<ThreadgateRecord>[]>;
  reposts(): Promise<Post<RepostRecord>[]>;
  /** The bytes of an image that a post shows. */
  blob(ref: BlobRef): Promise<Buffer>;
  /** A post by the owner, from another app. */
  post(record: Partial<PostRecord>): Promise<Omit<Post, 'value'>>;
  /** Forgets the uploads that no record names, as a PDS does after about an hour. */
  dropUploads(): Promise<void>;
  /** Deletes only their files, as a sweep of the temporary folder does. */
  sweepUploads(): Promise<void>;
  forbidQuotes(rkey: string): Promise<void>;
  /** `handle` stays as it was. The new one is `<name>.test`. */
  rename(name: string): Promise<void>;
  /** A write by the owner, which moves the repository's head. */
  like(): Promise<void>;
  deletePost(rkey: string): Promise<void>;
  /** Every access token issued so far gets `ExpiredToken`. Refresh tokens still work. */
  expireAccessTokens(): void;
  /** Every token issued so far stops working, so only a password gets back in. */
  revokeLogins(): Promise<void>;
  /** One more password. Unlike `password`, it is checked the PDS's own slow way. */
  createAppPassword(): Promise<string>;
  deactivate(): Promise<void>;
  activate(): Promise<void>;
  takeDown(): Promise<void>;
}

const POST = 'app.bsky.feed.post';
const LONG_AGO = '2026-01-01T00:00:00.000Z';
const ANY_CID = 'bafyreie5737gdxlw5i64vzichcalba3z2v5n6icifvx5xytvske7mr3hpm';

const created = z.object({
  did: z.templateLiteral(['did:', z.string(), ':', z.string()]),
  accessJwt: z.string(),
});
const page = z.object({
  cursor: z.string().optional(),
  records: z.array(z.object({ uri: z.string(), cid: z.string(), value: z.unknown() })),
});
const written = z.object({ uri: z.string(), cid: z.string() });

const rkeyOf = (uri: string) => uri.split('/').at(-1) ?? '';

export async function createAccount(
  { pds, service, expire, blobs }: { pds: PDS; service: string; blobs: string; expire(did: string): void },
  name: string,
): Promise<Account> {
  const { accountManager } = pds.ctx;
  const handle = `${name}.test`;

  async function call(path: string, input?: object, token?: string): Promise<unknown> {
    const response = await fetch(`${service}/xrpc/${path}`, {
      method: input ? 'POST' : 'GET',
      headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
      body: input && JSON.stringify(input),
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }

  // It has no main password, since hashing one would be most of the cost of making it.
  const { did, accessJwt } = created.parse(
    await call('com.atproto.server.createAccount', { handle, email: `${name}@sandbox.test` }),
  );
  const write = async (method: string, input: object) => {
    await call(`com.atproto.repo.${method}`, { repo: did, ...input }, accessJwt);
  };

  async function list<Value extends { createdAt: string }>(collection: string): Promise<Post<Value>[]> {
    const all: Post<Value>[] = [];
    const query = new URLSearchParams({ repo: did, collection, limit: '100', reverse: 'true' });
    for (;;) {
      const { records, cursor } = page.parse(await call(`com.atproto.repo.listRecords?${query}`));
      all.push(
        ...records.map(({ uri, cid, value }) => ({ uri, cid, rkey: rkeyOf(uri), value: value as Value })),
      );
      if (!cursor || records.length < 100) break;
      query.set('cursor', cursor);
    }
    return all.sort((a, b) => Date.parse(a.value.createdAt) - Date.parse(b.value.createdAt));
  }

  return {
    handle,
    did,
    password: randomBytes(12).toString('hex'),
    posts: () => list(POST),
    threadgates: () => list('app.bsky.feed.threadgate'),
    reposts: () => list('app.bsky.feed.repost'),
    async blob({ ref }) {
      const response = await fetch(`${service}/xrpc/com.atproto.sync.getBlob?did=${did}&cid=${ref.$link}`);
      if (!response.ok) throw new Error(`getBlob answered ${response.status}: ${await response.text()}`);
      return Buffer.from(await response.arrayBuffer());
    },
    async post(fields) {
      const input = { repo: did, collection: POST, record: { createdAt: LONG_AGO, ...fields } };
      const { uri, cid } = written.parse(await call('com.atproto.repo.createRecord', input, accessJwt));
      return { uri, cid, rkey: rkeyOf(uri) };
    },
    async dropUploads() {
      await pds.ctx.actorStore.transact(did, ({ repo }) =>
        repo.db.db.deleteFrom('blob').where('tempKey', 'is not', null).execute(),
      );
    },
    sweepUploads: () => rm(join(blobs, 'tempt', did), { recursive: true, force: true }),
    forbidQuotes: (rkey) =>
      write('createRecord', {
        collection: 'app.bsky.feed.postgate',
        rkey,
        record: {
          post: `at://${did}/${POST}/${rkey}`,
          embeddingRules: [{ $type: 'app.bsky.feed.postgate#disableRule' }],
          createdAt: LONG_AGO,
        },
      }),
    async rename(other) {
      await accountManager.updateHandle(did, `${other}.test`);
    },
    like: () =>
      write('createRecord', {
        collection: 'app.bsky.feed.like',
        record: {
          subject: { uri: `at://${did}/${POST}/3jzfcijpj2z2a`, cid: ANY_CID },
          createdAt: new Date().toISOString(),
        },
      }),
    deletePost: (rkey) => write('deleteRecord', { collection: POST, rkey }),
    expireAccessTokens: () => expire(did),
    async revokeLogins() {
      expire(did);
      await accountManager.db.db.deleteFrom('refresh_token').where('did', '=', did).execute();
    },
    createAppPassword: async () =>
      (await accountManager.createAppPassword(did, randomBytes(4).toString('hex'), false)).password,
    async deactivate() {
      await accountManager.deactivateAccount(did);
    },
    async activate() {
      await accountManager.db.db
        .updateTable('actor')
        .set({ deactivatedAt: null })
        .where('did', '=', did)
        .execute();
    },
    async takeDown() {
      await accountManager.takedownAccount(did, { applied: true });
    },
  };
}

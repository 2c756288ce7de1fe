import { describe, expect, test } from 'vitest';
import { ModelPds } from '../../dev/simulation/pds.ts';
import { POST, writesOf } from '../../src/destinations/bluesky/post.ts';
import { request as overHttp } from '../../src/net/http.ts';
import { sharedPds } from '../support/bluesky.ts';

const SERVERS = {
  async 'the reference PDS'() {
    const pds = await sharedPds();
    return { service: pds.service, account: await pds.createAccount(), transport: overHttp };
  },
  async 'the model of the PDS'() {
    const account = new ModelPds();
    return { service: 'http://127.0.0.1:1', account, transport: (request) => account.answer(request) };
  },
};

const KEY = '3jzfcijpj2z2a';
const postOf = (text) => ({ $type: POST, text, createdAt: '2027-01-04T09:00:00.000Z' });
const refused = (error, status = 400) => ({ status, error });

describe.each(Object.keys(SERVERS))('%s', (name) => {
  async function logIn() {
    const { service, account, transport } = await SERVERS[name]();
    const { did: repo, handle: identifier, password } = account;
    let login = {};

    async function call(path, method, input = undefined, token = login.accessJwt) {
      const { status, text } = await transport({
        url: new URL(`/xrpc/com.atproto.${path}`, service),
        method,
        headers: {
          ...(token && { authorization: `Bearer ${token}` }),
          ...(input && { 'content-type': 'application/json' }),
        },
        body: input && JSON.stringify(input),
        timeout: 30_000,
      });
      return { status, ...JSON.parse(text) };
    }

    login = await call('server.createSession', 'POST', { identifier, password });
    const threadOf = (...texts) => writesOf({ did: repo, posts: texts.map((text) => ({ text })) }, KEY, 0);
    return {
      account,
      call,
      threadOf,
      refresh: () => call('server.refreshSession', 'POST', undefined, login.refreshJwt),
      head: async () => (await call(`sync.getLatestCommit?did=${repo}`, 'GET')).cid,
      get: (rkey = KEY) => call(`repo.getRecord?repo=${repo}&collection=${POST}&rkey=${rkey}`, 'GET'),
      put(text, fields = {}) {
        const input = { repo, collection: POST, rkey: KEY, record: postOf(text), swapRecord: null };
        return call('repo.putRecord', 'POST', { ...input, ...fields });
      },
      apply(records, swapCommit = undefined) {
        const writes = records.map((record) => ({ $type: 'com.atproto.repo.applyWrites#create', ...record }));
        return call('repo.applyWrites', 'POST', { repo, writes, swapCommit });
      },
    };
  }

  test('a key is missing until a post is put there, which moves the head', async () => {
    const { account, get, put, head } = await logIn();
    const before = await head();
    expect(await get()).toMatchObject(refused('RecordNotFound'));
    const uri = `at://${account.did}/${POST}/${KEY}`;
    expect(await put('One', { swapCommit: before })).toMatchObject({ status: 200, uri });
    expect(await get()).toMatchObject({ status: 200, uri, value: postOf('One') });
    expect(await head()).not.toBe(before);
  });

  test('the same record again succeeds with no new commit, even at an old head', async () => {
    const { put, head } = await logIn();
    const swapCommit = await head();
    await put('One', { swapCommit });
    const after = await head();
    expect(await put('One', { swapCommit })).toMatchObject({ status: 200 });
    expect(await head()).toBe(after);
  });

  test('another record at that key is refused, and overwrites only without swapRecord', async () => {
    const { get, put } = await logIn();
    await put('One');
    expect(await put('Two')).toMatchObject(refused('InvalidSwap'));
    expect((await get()).value.text).toBe('One');
    await put('Two', { swapRecord: undefined });
    expect((await get()).value.text).toBe('Two');
  });

  test.each(['a like', 'an empty write'])('after %s, a write at the old head does nothing', async (cause) => {
    const { account, get, put, apply, head, threadOf } = await logIn();
    const swapCommit = await head();
    await (cause === 'a like' ? account.like() : apply([], swapCommit));
    const moved = await head();
    expect(await put('One', { swapCommit })).toMatchObject(refused('InvalidSwap'));
    expect(await apply(threadOf('One', 'Two'), swapCommit)).toMatchObject(refused('InvalidSwap'));
    expect(await apply([], swapCommit)).toMatchObject(refused('InvalidSwap'));
    expect(await get()).toMatchObject(refused('RecordNotFound'));
    expect(await head()).toBe(moved);
  });

  test('a thread lands whole, under the hashes that its replies name, and only once', async () => {
    const { get, apply, head, threadOf } = await logIn();
    const thread = threadOf('One', 'Two');
    const swapCommit = await head();
    expect(await apply(thread, swapCommit)).toMatchObject({ status: 200, commit: { cid: await head() } });
    const { uri, cid } = await get();
    expect((await get(thread[1].rkey)).value.reply.parent).toEqual({ uri, cid });
    expect(await apply(thread, swapCommit)).toMatchObject(refused('InvalidSwap'));
    expect(await apply(thread, await head())).toMatchObject({ status: 500 });
  });

  test('a thread with a bad post or a used key writes none of its posts', async () => {
    const { get, put, apply, threadOf } = await logIn();
    expect(await apply(threadOf('One', 'x'.repeat(301)))).toMatchObject(refused('InvalidRequest'));
    const thread = threadOf('One', 'Two');
    await put('Other', { rkey: thread[1].rkey });
    expect(await apply(thread)).toMatchObject({ status: 500 });
    expect(await get()).toMatchObject(refused('RecordNotFound'));
  });

  test('a bad key and a long text are refused, in the words that tell them apart', async () => {
    const { put } = await logIn();
    const saying = (words) => ({ ...refused('InvalidRequest'), message: expect.stringMatching(words) });
    expect(await put('One', { rkey: 'no-tid' })).toMatchObject(saying(/^Invalid record key/));
    for (const text of ['x'.repeat(301), '👨‍👩‍👧‍👦'.repeat(121)])
      expect(await put(text)).toMatchObject(saying(/^Invalid app.bsky.feed.post record/));
    expect(await put('👍'.repeat(300))).toMatchObject({ status: 200 });
  });

  test('an expired token writes nothing, and a refreshed one works', async () => {
    const { account, call, get, put, refresh } = await logIn();
    account.expireAccessTokens();
    expect(await put('One')).toMatchObject(refused('ExpiredToken'));
    const { accessJwt } = await refresh();
    expect(await call('server.getSession', 'GET', undefined, accessJwt)).toMatchObject({ did: account.did });
    expect(await refresh()).toMatchObject({ status: 200 });
    expect(await get()).toMatchObject(refused('RecordNotFound'));
  });

  test('a revoked login cannot be refreshed, and only the right password gets back in', async () => {
    const { account, call, refresh } = await logIn();
    await account.revokeLogins();
    const logInWith = (password) =>
      call('server.createSession', 'POST', { identifier: account.handle, password }, '');
    expect(await refresh()).toMatchObject(refused('ExpiredToken'));
    expect(await logInWith('wrong')).toMatchObject(refused('AuthenticationRequired', 401));
    expect(await logInWith(account.password)).toMatchObject({ status: 200, did: account.did });
  });
});

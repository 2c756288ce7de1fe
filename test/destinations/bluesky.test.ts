import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startProxy } from '../../dev/sandbox/proxy.ts';
import { pdsOf } from '../../src/destinations/bluesky/account/address.ts';
import { blueskyDestination } from '../../src/destinations/bluesky/destination.ts';
import { credentialOf } from '../../src/destinations/bluesky/target.ts';
import { isSecure } from '../../src/net/secure-address.ts';
import { freshBluesky } from '../support/bluesky.ts';

const NOW = Date.parse('2027-01-04T09:00:00Z');
const clock = { now: () => NOW };
const DOWN = { kind: 'unavailable', cause: 'destination_down' };
const LOGIN_FAILED = { kind: 'unavailable', cause: 'login_failed' };
const PUBLISHED = { kind: 'published' };
const ALWAYS = { times: Infinity };

const itemOf = (text = 'Hello', letter = 'a') => ({ content: { text }, recordKey: `3mbkqzxw2222${letter}` });
const refusal = (status, error, message?) => ({ status, body: { error, message } });

async function setUp() {
  const bluesky = await freshBluesky();
  /** A destination that remembers nothing but the stored secrets, as in a new process. */
  const restart = (options = {}) =>
    blueskyDestination(bluesky.target, { secrets: bluesky.secrets, clock, ...options });
  return { ...bluesky, restart, destination: restart() };
}

/** Does all that comes before a send, and gives the send. */
async function ready(destination, item = itemOf()) {
  const { preparation } = await destination.prepare(item);
  const { fence } = await destination.lookUp(item);
  const record = JSON.parse(JSON.stringify(destination.compose(item, preparation, NOW)));
  return { item, fence, record, send: () => destination.send(item, record, fence) };
}

const publish = async (destination, item?) => (await ready(destination, item)).send();

describe('a post', () => {
  test('is written under its key, with the time of sending, and found there afterwards', async () => {
    const { destination, account } = await setUp();
    const item = itemOf();
    const uri = `at://${account.did}/app.bsky.feed.post/${item.recordKey}`;

    expect(await publish(destination, item)).toEqual({ kind: 'published', uri });
    expect((await account.posts()).map((post) => post.value)).toEqual([
      { $type: 'app.bsky.feed.post', text: 'Hello', createdAt: '2027-01-04T09:00:00.000Z' },
    ]);
    expect(await destination.lookUp(itemOf('Other words, same key'))).toEqual({ kind: 'published', uri });
  });

  test('carries its links, tags and mentions, and an unknown handle as plain text', async () => {
    const { destination, account, pds } = await setUp();
    const friend = await pds.createAccount();
    const url = `https://wiki.test/大阪/${'p'.repeat(300)}`;
    await publish(destination, itemOf(`🚀 @nobody.invalid @${friend.handle} ${url} #お知らせ`));

    const [{ value }] = await account.posts();
    const facets = value.facets.map(({ index, features }) => [
      Buffer.from(value.text).subarray(index.byteStart, index.byteEnd).toString(),
      ...features,
    ]);
    expect(value.text).toContain('@nobody.invalid');
    expect(facets).toEqual([
      [`@${friend.handle}`, { $type: 'app.bsky.richtext.facet#mention', did: friend.did }],
      [expect.stringMatching(/^wiki\.test\/大阪\/p+…$/), { $type: 'app.bsky.richtext.facet#link', uri: url }],
      ['#お知らせ', { $type: 'app.bsky.richtext.facet#tag', tag: 'お知らせ' }],
    ]);
  });

  test.each([
    ['fails', (proxy) => proxy.answer('resolveHandle', { status: 502 })],
    ['gives nonsense', (proxy) => proxy.answer('resolveHandle', { status: 200, body: { did: 'did:' } })],
  ])('goes without its mention when resolving %s', async (_name, fault) => {
    const { destination, account, proxy } = await setUp();
    fault(proxy);
    expect(await publish(destination, itemOf(`Hi @${account.handle}`))).toMatchObject(PUBLISHED);
    expect((await account.posts())[0].value.facets).toBeUndefined();
  });

  test('is prepared without its mention when resolving hangs', async () => {
    const { destination, restart, account, proxy } = await setUp();
    await destination.prepare(itemOf());
    proxy.stall('resolveHandle', { client: 'waiting' });
    const text = `Hi @${account.handle}`;
    expect(await restart({ timeout: 20 }).prepare(itemOf(text))).toEqual({
      kind: 'prepared',
      preparation: { did: account.did, posts: [{ text }] },
      notes: [expect.stringContaining('stays plain text')],
    });
  });

  test('costs one request and no secret after a look-up, even if the token had expired', async () => {
    const { destination, restart, account, proxy, secrets } = await setUp();
    const { item, record } = await ready(destination);
    account.expireAccessTokens();
    const dispatcher = restart();
    const { fence } = await dispatcher.lookUp(item);
    proxy.requests.length = 0;
    const spies = ['read', 'write', 'credential'].map((method) => vi.spyOn(secrets, method));

    expect(await dispatcher.send(item, record, fence)).toMatchObject(PUBLISHED);
    expect(proxy.requests.map((request) => request.method)).toEqual(['putRecord']);
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  });
});

describe('the answer to a send', () => {
  test('is a rejection when the PDS refuses the content', async () => {
    const { destination, proxy } = await setUp();
    expect(await publish(destination, itemOf('a'.repeat(301)))).toMatchObject({ kind: 'rejected' });
    const huge = itemOf(`https://blog.test/${'p'.repeat(1_000_000)}`);
    expect(await destination.prepare(huge)).toMatchObject({ kind: 'rejected' });
    proxy.answer('putRecord', refusal(413, 'PayloadTooLarge'));
    expect(await publish(destination)).toMatchObject({ kind: 'rejected' });
  });

  test('is a bad key when the PDS refuses the key', async () => {
    const { destination, proxy } = await setUp();
    expect(await publish(destination, { ...itemOf(), recordKey: 'no-tid' })).toMatchObject({
      kind: 'bad_key',
    });
    proxy.answer('putRecord', refusal(400, 'InvalidRequest', 'Unacceptable slur in record key'));
    expect(await publish(destination)).toMatchObject({ kind: 'bad_key' });
  });

  test('is no rejection when the owner wrote in between, and a new fence gets it through', async () => {
    const { destination, account, proxy } = await setUp();
    proxy.before('putRecord', account.like);
    expect(await publish(destination)).toMatchObject({
      ...DOWN,
      reason: expect.stringContaining('InvalidSwap'),
    });
    expect(await publish(destination)).toMatchObject(PUBLISHED);
    expect(await account.posts()).toHaveLength(1);
  });

  test('never comes from overwriting a post, even under a current fence', async () => {
    const { destination, account } = await setUp();
    await publish(destination);
    const { record, fence } = await ready(destination, itemOf('Changed', 'b'));
    const overwrite = [{ ...record[0], rkey: itemOf().recordKey }];
    expect(await destination.send(itemOf(), overwrite, fence)).toMatchObject(DOWN);
    expect((await account.posts()).map((post) => post.value.text)).toEqual(['Hello']);
  });

  test.each([
    [{ 'ratelimit-reset': `${NOW / 1000 + 60}` }, NOW + 60_000],
    [{ 'retry-after': '30' }, NOW + 30_000],
    [{ 'retry-after': 'Mon, 04 Jan 2027 09:02:00 GMT' }, NOW + 120_000],
    [{ 'ratelimit-reset': '5' }, undefined],
    [{ 'ratelimit-reset': '1e30', 'retry-after': 'soon' }, undefined],
  ])('says when to come back after a 429 with %j', async (headers, retryAt) => {
    const { destination, proxy } = await setUp();
    proxy.answer('putRecord', { status: 429, headers });
    expect(await publish(destination)).toEqual({ ...DOWN, reason: expect.any(String), retryAt });
  });

  test.each(['deactivate', 'takeDown'])('does not blame the item after %s', async (close) => {
    const { destination, account } = await setUp();
    const { item, send } = await ready(destination);
    await account[close]();
    expect(await send()).toMatchObject(DOWN);
    expect(await destination.lookUp(item)).toMatchObject(DOWN);
  });

  test('is doubtful for anything not known to have written nothing', async () => {
    const { destination, proxy } = await setUp();
    const { send } = await ready(destination);
    for (const reply of [
      { status: 504, body: '<h1>Gateway timeout</h1>' },
      refusal(500, 'InvalidSwap'),
      refusal(400, 'InvalidRequest', 'Something new'),
      { status: 404 },
      { status: 200, body: 'OK' },
      { status: 200, body: {} },
    ]) {
      proxy.answer('putRecord', reply);
      expect(await send(), JSON.stringify(reply)).toMatchObject({ kind: 'doubtful' });
    }
    expect(proxy.count('putRecord')).toBe(6);
  });

  test('is doubtful when none comes in time', async () => {
    const { destination, restart, proxy } = await setUp();
    const { item, record, fence } = await ready(destination);
    proxy.stall('putRecord', { client: 'waiting' });
    expect(await restart({ timeout: 20 }).send(item, record, fence)).toMatchObject({ kind: 'doubtful' });
  });

  test('can be lost in any way, and repeating the send still makes one post', async () => {
    const { destination, account, proxy } = await setUp();
    const { send } = await ready(destination);
    proxy.loseRequest('putRecord');
    proxy.loseReply('putRecord');
    proxy.forwardThenAnswer('putRecord', { status: 504 }, { times: 2 });

    for (const posts of [0, 1, 1, 1]) {
      expect(await send()).toMatchObject({ kind: 'doubtful' });
      expect(await account.posts()).toHaveLength(posts);
    }
    expect(await send()).toMatchObject(PUBLISHED);
    expect(await account.posts()).toHaveLength(1);
  });
});

describe('a look-up', () => {
  test('takes its fence before it reads the key', async () => {
    const { destination, account, proxy } = await setUp();
    proxy.before('getRecord', account.like);
    expect(await publish(destination)).toMatchObject(DOWN);
  });

  test('calls a key absent only on RecordNotFound', async () => {
    const { destination, proxy } = await setUp();
    for (const reply of [{ status: 404 }, refusal(400, 'InvalidRequest'), refusal(502, 'RecordNotFound')]) {
      proxy.answer('getRecord', reply);
      expect(await destination.lookUp(itemOf())).toMatchObject(DOWN);
    }
  });
});

describe('settling', () => {
  test('stops a straggler before it calls the post absent', async () => {
    const { destination, account, proxy } = await setUp();
    const { item, fence, send } = await ready(destination);
    const straggler = proxy.stall('putRecord');
    expect(await send()).toMatchObject({ kind: 'doubtful' });

    expect(await destination.settle(item, ['an older fence', fence])).toEqual({ kind: 'absent' });
    expect(await straggler.release()).toMatchObject({ status: 400, body: { error: 'InvalidSwap' } });
    expect(await account.posts()).toEqual([]);
  });

  test('finds a straggler that lands just ahead of the empty write', async () => {
    const { destination, proxy } = await setUp();
    const { item, fence, send } = await ready(destination);
    const straggler = proxy.stall('putRecord');
    await send();
    proxy.before('applyWrites', straggler.release);
    expect(await destination.settle(item, [fence])).toMatchObject(PUBLISHED);
  });

  test('writes nothing when the head has already moved', async () => {
    const { destination, proxy } = await setUp();
    const { item, fence, send } = await ready(destination);
    proxy.loseReply('putRecord');
    await send();
    expect(await destination.settle(item, [fence])).toMatchObject(PUBLISHED);
    expect(proxy.count('applyWrites')).toBe(0);
  });

  test('believes the head, not the answer to the empty write', async () => {
    const { destination, proxy } = await setUp();
    const { item, fence } = await ready(destination);
    proxy.answer('applyWrites', { status: 200, body: {} });
    proxy.answer('applyWrites', { status: 429, headers: { 'retry-after': '9' } });
    proxy.loseReply('applyWrites');
    expect(await destination.settle(item, [fence])).toMatchObject(DOWN);
    expect(await destination.settle(item, [fence])).toMatchObject({ ...DOWN, retryAt: NOW + 9000 });
    expect(await destination.settle(item, [fence])).toEqual({ kind: 'absent' });
  });
});

describe('the login', () => {
  test('is made once for calls at the same time, and then serves processes with no password', async () => {
    const { restart, account, proxy, secrets, target } = await setUp();
    secrets.passwords[target.passwordEnv] = await account.createAppPassword();
    await Promise.all([restart(), restart(), restart()].map((each) => each.prepare(itemOf())));
    delete secrets.passwords[target.passwordEnv];

    expect(await publish(restart())).toMatchObject(PUBLISHED);
    expect([proxy.count('createSession'), proxy.count('refreshSession')]).toEqual([1, 0]);
  });

  test('is refreshed inside a send that meets an expired token', async () => {
    const { destination, account, proxy } = await setUp();
    const { send } = await ready(destination);
    account.expireAccessTokens();
    proxy.requests.length = 0;
    expect(await send()).toMatchObject(PUBLISHED);
    expect(proxy.requests.map(({ method }) => method)).toEqual(['putRecord', 'refreshSession', 'putRecord']);
  });

  test('is refreshed too late for a send whose deadline passes meanwhile', async () => {
    const { restart, account, proxy } = await setUp();
    let now = NOW;
    const destination = restart({ clock: { now: () => now } });
    const { item, record, fence } = await ready(destination);
    account.expireAccessTokens();
    proxy.before('refreshSession', () => (now += 1000));

    expect(await destination.send(item, record, fence, NOW + 1000)).toMatchObject(DOWN);
    expect(proxy.count('putRecord')).toBe(1);
    expect(await account.posts()).toEqual([]);
  });

  test('is refreshed once a call, however often the token is refused', async () => {
    const { destination, proxy } = await setUp();
    const { send } = await ready(destination);
    proxy.answer('putRecord', refusal(400, 'InvalidToken'), ALWAYS);
    expect(await send()).toMatchObject(LOGIN_FAILED);
    expect(proxy.count('refreshSession')).toBe(1);
  });

  test('survives a crash between refreshing and saving', async () => {
    const { destination, restart, account, proxy, secrets } = await setUp();
    await destination.prepare(itemOf());
    account.expireAccessTokens();
    await restart({ secrets: { ...secrets, write: async () => {} } }).prepare(itemOf());

    expect(await publish(restart())).toMatchObject(PUBLISHED);
    expect([proxy.count('createSession'), proxy.count('refreshSession')]).toEqual([1, 2]);
  });

  test('is read again after a refused refresh, in case another process has replaced it', async () => {
    const { destination, restart, account, proxy, secrets } = await setUp();
    await destination.prepare(itemOf());
    const [[name, old]] = secrets.stored;
    await account.revokeLogins();
    await restart().prepare(itemOf());
    const replaced = secrets.stored.get(name);
    secrets.stored.set(name, old);
    proxy.before('refreshSession', () => secrets.stored.set(name, replaced));

    expect(await publish(destination)).toMatchObject(PUBLISHED);
    expect(proxy.count('createSession')).toBe(2);
  });

  test('is not made again because a refresh met an outage', async () => {
    const { destination, account, proxy } = await setUp();
    const { send } = await ready(destination);
    account.expireAccessTokens();
    proxy.answer('refreshSession', { status: 503 });
    expect(await send()).toMatchObject(DOWN);
    expect(await send()).toMatchObject(PUBLISHED);
    expect(proxy.count('createSession')).toBe(1);
  });

  test('is made again when the stored one is damaged', async () => {
    const { destination, restart, secrets } = await setUp();
    await destination.prepare(itemOf());
    for (const name of secrets.stored.keys()) secrets.stored.set(name, '{"did":');
    expect(await publish(restart())).toMatchObject(PUBLISHED);
  });

  test('is used, with a warning, when it cannot be stored', async () => {
    const { destination, secrets } = await setUp();
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    vi.spyOn(secrets, 'write').mockRejectedValue(new Error('disk full'));
    expect(await publish(destination)).toMatchObject(PUBLISHED);
    expect(warn).toHaveBeenCalledWith(expect.stringContaining('disk full'));
  });

  test('is not made again because the secrets could not be read', async () => {
    const { destination, proxy, secrets } = await setUp();
    vi.spyOn(secrets, 'read').mockRejectedValueOnce(new Error('throttled'));
    expect(await destination.prepare(itemOf())).toMatchObject(DOWN);
    expect(proxy.requests).toEqual([]);
  });
});

describe('the password', () => {
  test('is tried once if it is wrong, and again only when it changes', async () => {
    const { destination, restart, account, proxy, secrets, target } = await setUp();
    secrets.passwords[target.passwordEnv] = 'not-the-password';
    const refused = { ...LOGIN_FAILED, reason: expect.stringContaining(target.passwordEnv) };
    expect(await destination.prepare(itemOf())).toEqual(refused);
    expect(await restart().lookUp(itemOf())).toEqual(refused);
    expect(proxy.count('createSession')).toBe(1);
    expect([...secrets.stored].join()).not.toContain('not-the-password');

    secrets.passwords[target.passwordEnv] = account.password;
    expect(await publish(destination)).toMatchObject(PUBLISHED);
  });

  test('is asked for if it is missing', async () => {
    const { destination, proxy, secrets, target } = await setUp();
    delete secrets.passwords[target.passwordEnv];
    const { missing } = await secrets.credential(credentialOf(target));
    expect(await destination.prepare(itemOf())).toEqual({ ...LOGIN_FAILED, reason: missing });
    expect(proxy.requests).toEqual([]);
  });

  test('is not blamed for an outage or a rate limit', async () => {
    const { destination, proxy } = await setUp();
    proxy.answer('createSession', { status: 503 });
    proxy.answer('createSession', { status: 429, headers: { 'ratelimit-reset': `${NOW / 1000 + 300}` } });
    expect(await destination.prepare(itemOf())).toMatchObject(DOWN);
    expect(await destination.prepare(itemOf())).toMatchObject({ ...DOWN, retryAt: NOW + 300_000 });
    expect(await publish(destination)).toMatchObject(PUBLISHED);
  });

  test('stays out of a reason, as a token does, even if the server repeats it', async () => {
    const { destination, account, proxy, secrets } = await setUp();
    proxy.answer('createSession', refusal(500, 'Oops', `got ${account.password}`));
    expect((await destination.prepare(itemOf())).reason).toContain('got [hidden]');

    const { send } = await ready(destination);
    const { accessJwt } = JSON.parse([...secrets.stored.values()][0]);
    proxy.answer('putRecord', refusal(500, 'Oops', `got ${accessJwt}`));
    expect((await send()).reason).toContain('got [hidden]');
  });

  test('does not follow a redirect', async () => {
    const { destination, proxy, pds } = await setUp();
    const elsewhere = await startProxy(pds.service);
    onTestFinished(elsewhere.close);
    const location = `${elsewhere.service}/xrpc/com.atproto.server.createSession`;
    proxy.answer('createSession', { status: 307, headers: { location } });
    expect(await destination.prepare(itemOf())).toMatchObject(DOWN);
    expect(elsewhere.requests).toEqual([]);
  });
});

describe('addresses', () => {
  const naming = (serviceEndpoint) => ({ service: [{ id: '#atproto_pds', serviceEndpoint }] });

  test('the DID document is followed only to https, and never from a local service', () => {
    expect(pdsOf('https://entry.test', naming('https://pds.test'))).toBe('https://pds.test');
    expect(pdsOf('https://entry.test', naming('http://pds.test'))).toBeUndefined();
    expect(pdsOf('https://entry.test', undefined)).toBeUndefined();
    expect(pdsOf('http://127.0.0.1:2583', naming('https://pds.test'))).toBeUndefined();
  });

  test('plain http is secure only on loopback', () => {
    expect(['https://entry.test', 'http://localhost:1', 'http://[::1]:1'].every(isSecure)).toBe(true);
    expect(['http://entry.test', 'http://127.0.0.1.entry.test', 'entry.test'].some(isSecure)).toBe(false);
  });
});

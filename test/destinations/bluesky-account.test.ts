import { describe, expect, test } from 'vitest';
import { blueskyLogin } from '../../src/destinations/bluesky/account/login-method.ts';
import { blueskyDestination } from '../../src/destinations/bluesky/destination.ts';
import { settings } from '../../src/destinations/bluesky/target.ts';
import { request } from '../../src/net/http.ts';
import { freshBluesky } from '../support/bluesky.ts';
import { monday, openPosting } from '../support/posting.ts';
import { openService } from '../support/receiver.ts';

const clock = { now: () => Date.parse('2027-01-04T09:00:00Z') };
const item = { content: { text: 'Hello' }, recordKey: '3mbkqzxw2222a' };

async function publish(destination, recordKey = item.recordKey) {
  const keyed = { ...item, recordKey };
  const prepared = await destination.prepare(keyed);
  if (prepared.kind !== 'prepared') return prepared;
  const found = await destination.lookUp(keyed);
  if (found.kind !== 'absent') return found;
  return destination.send(keyed, destination.compose(keyed, prepared.preparation, clock.now()), found.fence);
}

/** An account with no `service`. A stand-in resolves handles and serves `document`, which names its proxy. */
async function withoutService() {
  const bluesky = await freshBluesky();
  const { account, proxy, secrets } = bluesky;
  const document = {
    id: account.did,
    alsoKnownAs: [`at://${account.handle}`],
    service: [{ id: '#atproto_pds', serviceEndpoint: proxy.service }],
  };
  const identity = await openService(({ url }) =>
    url.pathname.endsWith('resolveHandle') ? [200, { did: document.id }] : [200, document],
  );
  const { service, ...rest } = bluesky.target;
  const target = {
    ...rest,
    resolver: identity.origin,
    directory: identity.origin,
    allowHosts: ['127.0.0.1'],
  };
  const restart = (changes = {}, parts = {}) =>
    blueskyDestination({ ...target, ...changes }, { secrets, clock, ...parts });
  return { ...bluesky, target, identity, document, restart };
}

/** Takes every request to loopback, and lists the host and method that it was meant for. */
function rerouted(service) {
  const asked = [];
  const transport = (sent) => {
    const isLocal = sent.url.hostname === '127.0.0.1';
    if (!isLocal) asked.push(`${sent.url.host} ${sent.url.pathname.split('.').at(-1)}`);
    return request(isLocal ? sent : { ...sent, url: new URL(sent.url.pathname + sent.url.search, service) });
  };
  return { asked, transport };
}

describe("with no service, the account's server", () => {
  test('is found from its handle, through the real directory, and gets the password and the renewals', async () => {
    const { pds, account, target, secrets } = await freshBluesky();
    const destination = { ...target, service: undefined, resolver: pds.service, directory: pds.directory };
    const network = { allowHosts: ['localhost'] };
    const bluesky = { target: destination, secrets };
    const { world } = await openPosting('sqlite', ['a', 'b'], { bluesky, settings: { network } });
    await world.runUntil(monday('09:01'));
    account.expireAccessTokens();
    secrets.passwords.BLUESKY_APP_PASSWORD = undefined;
    await world.runUntil(monday('12:01'));
    expect((await account.posts()).map(({ value }) => value.text)).toEqual(['Post a', 'Post b']);
  });

  test('is found by `slotline login` too, and those who were asked the way never see the password', async () => {
    const { target, account, secrets, identity } = await withoutService();
    const trial = await blueskyLogin.trySecret(
      target,
      { value: account.password, from: 'here' },
      { secrets, clock },
    );
    expect(trial.about).toEqual({ handle: account.handle, did: account.did });
    expect(identity.requests.map(({ method }) => method)).toEqual(['GET', 'GET']);
  });

  test.each([
    ['names another handle', (document) => document.alsoKnownAs.fill('at://other.test'), 'another account'],
    ['names no server', (document) => document.service.pop(), 'no https server'],
  ])('gets nothing if the document %s', async (_, spoil, cause) => {
    const { document, proxy, restart } = await withoutService();
    spoil(document);
    expect(await publish(restart())).toMatchObject({
      cause: 'login_failed',
      reason: expect.stringContaining(cause),
    });
    expect(proxy.requests).toEqual([]);
  });

  test('gets nothing on a private address that is not allowed, or while the way cannot be asked', async () => {
    const { proxy, identity, restart } = await withoutService();
    expect((await publish(restart({ allowHosts: [] }))).reason).toContain(
      'network.allowHosts does not name it',
    );
    identity.outage = [503];
    expect(await publish(restart())).toMatchObject({ cause: 'destination_down' });
    expect(proxy.requests).toEqual([]);
  });

  test("is reached through the entryway, if it is one of Bluesky's own", async () => {
    const { document, proxy, restart } = await withoutService();
    document.service[0].serviceEndpoint = 'https://morel.us-east.host.bsky.network';
    const { asked, transport } = rerouted(proxy.service);
    expect(await publish(restart({}, { transport }))).toMatchObject({ kind: 'published' });
    expect([asked[0], asked.at(-1)]).toEqual([
      'bsky.social createSession',
      'morel.us-east.host.bsky.network putRecord',
    ]);
  });

  test('is not looked for while a login that names no server still renews at the entryway', async () => {
    const { account, proxy, secrets, identity, restart } = await withoutService();
    const { asked, transport } = rerouted(proxy.service);
    await restart({ service: 'https://bsky.social' }, { transport }).prepare(item);
    for (const [name, login] of secrets.stored)
      secrets.stored.set(name, JSON.stringify({ ...JSON.parse(login), server: undefined }));
    account.expireAccessTokens();

    expect(await publish(restart({}, { transport }))).toMatchObject({ kind: 'published' });
    expect(asked).toContain('bsky.social refreshSession');
    expect([proxy.count('createSession'), identity.requests]).toEqual([1, []]);
  });

  test('is given a password that only the wrong server has refused', async () => {
    const { restart } = await withoutService();
    const wrongServer = await openService(() => [401, { error: 'AuthenticationRequired' }]);
    const { transport } = rerouted(wrongServer.origin);
    expect(await publish(restart({ service: 'https://bsky.social' }, { transport }))).toMatchObject({
      cause: 'login_failed',
    });
    expect(await publish(restart())).toMatchObject({ kind: 'published' });
  });

  test('is found again once the account has moved', async () => {
    const { pds, document, proxy, restart } = await withoutService();
    const destination = restart();
    await publish(destination);
    document.service[0].serviceEndpoint = pds.service;
    proxy.answer('getRecord', { status: 400, body: { error: 'RecordNotFound' } });
    proxy.answer('getRepoStatus', { status: 200, body: { active: false } });

    expect(await destination.lookUp(item)).toMatchObject({ kind: 'unavailable' });
    expect(await publish(destination, '3mbkqzxw2222b')).toMatchObject({ kind: 'published' });
    expect(proxy.count('putRecord')).toBe(1);
  });
});

test('after a change of handle, a lapsed login is made again by the DID, and `slotline login` works', async () => {
  const { account, target, secrets } = await freshBluesky();
  const destination = blueskyDestination(target, { secrets, clock });
  await destination.prepare(item);
  await account.rename(`new-${account.did.slice(-8)}`);
  await account.revokeLogins();

  expect(await publish(destination)).toMatchObject({ kind: 'published' });
  const trial = await blueskyLogin.trySecret(
    target,
    { value: account.password, from: 'here' },
    { secrets, clock },
  );
  expect(trial.about).toMatchObject({ did: account.did });
});

test('no absence is trusted from an account that is not active', async () => {
  const { account, proxy, target, secrets } = await freshBluesky();
  const destination = blueskyDestination(target, { secrets, clock });
  const { fence } = await destination.lookUp(item);
  await publish(destination);
  await account.deactivate();
  // What the PDS passes on from an AppView.
  proxy.answer('getRecord', { status: 400, body: { error: 'RecordNotFound' } }, { times: 2 });

  const inactive = { kind: 'unavailable', reason: expect.stringContaining('deactivated') };
  expect([await destination.settle(item, [fence]), await destination.lookUp(item)]).toMatchObject([
    inactive,
    inactive,
  ]);
  await account.activate();
  expect(await destination.settle(item, [fence])).toMatchObject({ kind: 'published' });
});

test.each(['\u202a@me.bsky.social\u202c', '@\u2066Me.bsky.social\u2069 ', '\u200eme.bsky.social\u200b'])(
  'a handle is read without the invisible marks that were pasted with it: %j',
  (handle) => expect(settings.parse({ type: 'bluesky', handle }).handle).toBe('me.bsky.social'),
);

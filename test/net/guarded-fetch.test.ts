import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { fetchUrl } from '../../src/net/guarded-fetch.ts';
import { openSite, redirectTo } from '../support/web.ts';

const get = (url, options) =>
  fetchUrl(url, { allowHosts: ['127.0.0.1'], maxBytes: 1000, accept: 'text/html', ...options });
const failed = (cause) => ({ kind: 'failed', cause: expect.stringContaining(cause) });
const encoded = (encoding, body) => (_, response) =>
  response.writeHead(200, { 'content-encoding': encoding }).end(body);

test('a fetch follows redirects, says who is asking, and tells where it ended', async () => {
  const site = await openSite();
  const end = site.page('/記事', 'Hello');
  const result = await get(site.page('/short', redirectTo(Buffer.from('/記事').toString('latin1'))));

  expect(result).toEqual({
    kind: 'fetched',
    url: encodeURI(end),
    contentType: 'text/html',
    headers: expect.objectContaining({ 'content-type': 'text/html' }),
    bytes: Buffer.from('Hello'),
  });
  expect(site.requests[1].headers).toMatchObject({
    accept: 'text/html',
    'user-agent': expect.stringContaining('Slotline'),
  });
});

test.each(['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])(
  'loopback written as %s is refused before any request',
  async (host) => {
    const site = await openSite();
    const url = site.page('/', 'Private').replace('127.0.0.1', host);

    expect(await get(url, { allowHosts: [] })).toEqual(failed('network.allowHosts'));
    expect(site.requests).toEqual([]);
  },
);

test('a host that was allowed for one fetch is not reachable by the next', async () => {
  const site = await openSite();
  const url = site.page('/', 'Private').replace('127.0.0.1', 'localhost');

  expect(await get(url, { allowHosts: ['localhost'] })).toMatchObject({ kind: 'fetched' });
  expect(await get(url, { allowHosts: [] })).toEqual(failed('not a public address'));
});

test.each(['127.0.0.1', 'localhost'])('an allowed host cannot redirect to %s, which is not', async (host) => {
  const [outer, inner] = [await openSite(), await openSite()];
  const url = outer.page('/', redirectTo(inner.page('/', 'Private').replace('127.0.0.1', host)));

  expect(await get(url, { allowHosts: [new URL(url).host] })).toEqual(failed('not a public address'));
  expect(inner.requests).toEqual([]);
});

test('only http and https are fetched, at first or after a redirect', async () => {
  const site = await openSite();
  for (const url of [
    'data:text/html,Hello',
    'no address',
    site.page('/', redirectTo('data:text/html,Hello')),
  ]) {
    expect(await get(url)).toEqual(failed('not an http or https address'));
  }
});

test('a redirect loop ends after five', async () => {
  const site = await openSite();

  expect(await get(site.page('/loop', redirectTo('/loop')))).toEqual(failed('more than 5 times'));
  expect(site.requests).toHaveLength(6);
});

test('the size limit holds whether or not the server declares a length', async () => {
  const site = await openSite();
  const declared = (_, response) => response.writeHead(200, { 'content-length': 1001 }).flushHeaders();
  const unending = (_, response) => response.write('x'.repeat(1001));

  expect(await get(site.page('/fits', 'x'.repeat(1000)))).toMatchObject({ kind: 'fetched' });
  expect(await get(site.page('/declared', declared))).toEqual(failed('larger than 1,000 bytes'));
  expect(await get(site.page('/unending', unending))).toEqual(failed('larger than 1,000 bytes'));
});

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
])('a body in %s is decompressed, but not past the size limit', async (encoding, compress) => {
  const site = await openSite();
  const small = site.page('/small', encoded(encoding, compress('Hello')));
  const large = site.page('/large', encoded(encoding, compress('x'.repeat(100_000))));

  expect(await get(small)).toMatchObject({ bytes: Buffer.from('Hello') });
  expect(await get(large)).toEqual(failed('larger than 1,000 bytes'));
});

test('one time limit covers a server that is silent and one that drips', async () => {
  const site = await openSite();
  const drip = (_, response) => {
    const timer = setInterval(() => response.write('x'), 5);
    response.on('close', () => clearInterval(timer));
  };
  for (const url of [site.page('/silent', () => {}), site.page('/drip', drip)]) {
    expect(await get(url, { timeout: 50 })).toEqual(failed('took more than'));
  }
});

test('a server that fails is a result with a cause, not an exception', async () => {
  const site = await openSite();
  const cut = (_, response) => response.write('Half', () => response.destroy());

  expect(await get(`${site.origin}/missing`)).toEqual({
    ...failed('answered 404'),
    status: 404,
    headers: expect.objectContaining({ 'content-type': 'text/html' }),
  });
  expect(await get(site.page('/cut', cut))).toEqual(failed('connection was cut'));
  expect(await get(site.page('/garbled', encoded('gzip', 'Not gzip')))).toMatchObject({ kind: 'failed' });
  await site.close();
  expect(await get(site.origin)).toEqual(failed('connection was refused'));
});

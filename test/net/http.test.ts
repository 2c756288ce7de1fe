import { describe, expect, test } from 'vitest';
import { guardedTransport } from '../../src/net/guarded-transport.ts';
import { request } from '../../src/net/http.ts';
import { openedAhead } from '../../src/net/opened-ahead.ts';
import { openSite, redirectTo } from '../support/web.ts';

function onOneOpenedAhead(request) {
  const connections = openedAhead(request.url);
  connections.open('a', 0);
  return connections.transportFor('a')(request);
}

describe.each([
  ['by fetch', request],
  ['to an address that somebody else chose', guardedTransport(['127.0.0.1'])],
  ['on a connection that was opened ahead', onOneOpenedAhead],
])('%s', (_, transport) => {
  const post = (url, more) =>
    transport({ url: new URL(url), method: 'POST', headers: {}, body: 'Hello', timeout: 30_000, ...more });

  test('a request that found nobody listening was surely not sent', async () => {
    const site = await openSite();
    await site.close();

    expect(await post(site.origin)).toEqual({ code: 'ECONNREFUSED', mayHaveArrived: false });
  });

  test('a request whose connection was cut, or that timed out, was perhaps sent', async () => {
    const site = await openSite();
    const cut = site.page('/cut', (_, response) => response.destroy());
    const silent = site.page('/silent', () => {});

    expect(await post(cut)).toMatchObject({ mayHaveArrived: true });
    expect(await post(silent, { timeout: 200 })).toEqual({ code: 'timed out', mayHaveArrived: true });
  });

  test('a status stands although its body was cut short, or never ends', async () => {
    const site = await openSite();
    const cut = site.page('/cut', (_, response) => response.write('Half', () => response.destroy()));
    const unending = site.page('/unending', (_, response) => response.write('More'));

    expect(await post(cut)).toMatchObject({ status: 200, text: undefined });
    expect(await post(unending, { wantsBody: () => false })).toMatchObject({ status: 200, text: undefined });
  });

  test('a redirect is not followed', async () => {
    const site = await openSite();

    expect(await post(site.page('/old', redirectTo('/new')))).toMatchObject({ status: 302 });
    expect(site.requests).toHaveLength(1);
  });

  test('a request names its user agent', async () => {
    const site = await openSite();
    await post(site.page('/', 'Hello'));

    expect(site.requests[0].headers['user-agent']).toMatch(/^\w+$/);
  });
});

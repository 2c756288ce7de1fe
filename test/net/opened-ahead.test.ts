import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE, SECOND } from '../../src/domain/time.ts';
import { openedAhead } from '../../src/net/opened-ahead.ts';
import { openService } from '../support/receiver.ts';

async function openAhead() {
  const service = await openService(() => [200]);
  const url = new URL(service.origin);
  const connections = openedAhead(url);
  const sockets = [];
  service.server.on('connection', (socket) => sockets.push(socket));
  connections.open('a', MINUTE);
  await once(service.server, 'connection');
  const send = () =>
    connections.transportFor('a')({ url, method: 'POST', headers: {}, body: 'Hello', timeout: MINUTE });
  return { service, sockets, send };
}

test('the request goes on the connection that was opened for it', async () => {
  const { service, sockets, send } = await openAhead();

  expect(await send()).toMatchObject({ status: 200 });
  expect([sockets.length, service.requests.map(({ body }) => body)]).toEqual([1, ['Hello']]);
});

test('a connection that the server closed while it waited is replaced, and leaves no doubt', async () => {
  const { service, sockets, send } = await openAhead();
  // It closes only once the client has seen the end, and has ended its own side.
  await once(sockets[0].end(), 'close');

  expect(await send()).toMatchObject({ status: 200 });
  expect([sockets.length, service.requests.length]).toEqual([2, 1]);
});

test('a connection whose request never comes is closed, with nothing written to it', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const { sockets } = await openAhead();
  vi.advanceTimersByTime(MINUTE + 5 * SECOND);
  await once(sockets[0], 'close');

  expect(sockets[0].bytesRead).toBe(0);
});

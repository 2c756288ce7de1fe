import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { onTestFinished, vi } from 'vitest';
import { destinations } from '../../src/destinations/index.ts';
import { localSecrets } from '../../src/hosts/local/secrets.ts';
import { openDatabase } from '../../src/store/engine/sqlite.ts';
import { openWorld } from './world.ts';

/**
 * A service on loopback whose `handle` gives `[status, body, headers]`. A write meets the next of `faults`, or else
 * `fault`: a function that is given the honest handling, to call or not, and that answers or drops the connection.
 * The request whose index is `losesReply`, even a read, is handled and gets no answer.
 */
export async function openService(handle) {
  const server = createServer(async (message, response) => {
    const { method, headers } = message;
    const request = { method, headers, url: new URL(message.url, service.origin), body: await text(message) };
    service.requests.push(request);
    const fault = ['GET', 'HEAD'].includes(method) ? undefined : (service.faults.shift() ?? service.fault);
    const answer = service.outage ?? (fault ? fault(() => handle(request)) : handle(request));
    if (answer === HANG) return;
    if (!answer || service.requests[service.losesReply] === request) return response.destroy();
    const [status, body = {}, more] = answer;
    response.writeHead(status, { 'content-type': 'application/json', ...more }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(close);
  const origin = `http://127.0.0.1:${server.address().port}`;
  const service = { origin, server, close, requests: [], faults: [], fault: undefined, outage: undefined };
  return service;
}

/** For a fault to return: no answer, and the connection stays open. */
export const HANG = Symbol('hang');

export const loseReply = (land) => void land();

export const newSecret = () => `whsec_${randomBytes(32).toString('base64')}`;

/** Checks each delivery with the specification's own library, and lists in `taken` those that pass. */
export async function openReceiver() {
  const secret = newSecret();
  const receiver = await openService(({ body, headers }) => {
    const now = vi.spyOn(Date, 'now').mockReturnValue(receiver.clock.now());
    try {
      const event = new Webhook(secret).verify(body, headers);
      receiver.taken.push({ key: headers['webhook-id'], at: headers['webhook-timestamp'] * 1000, event });
      return [202];
    } catch {
      return [401];
    } finally {
      now.mockRestore();
    }
  });
  const target = { type: 'webhook', url: `${receiver.origin}/hooks/hush?key=hush` };
  return Object.assign(receiver, { target, env: { WEBHOOK_SECRET: secret }, taken: [] });
}

/** A world whose channel publishes to this stand-in, with its secrets in the stand-in's `env`. */
export async function worldFor(service, { timeout, ...changes } = {}) {
  const world = await openWorld('sqlite', { destination: { ...service.target, ...changes } });
  const secrets = localSecrets(openDatabase(':memory:'), service.env);
  const { blobs } = world.runtime;
  world.runtime.destination = destinations({ secrets, blobs, clock: world.clock, dir: world.dir, timeout });
  service.clock = world.clock;
  return world;
}

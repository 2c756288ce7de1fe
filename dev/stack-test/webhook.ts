import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { LOOPBACK, listenOnLoopback } from '../sandbox/loopback.ts';
import type { Site } from './site.ts';

/** Gives the site a channel `hook`, whose receiver is on this machine. Only an emulator's functions can reach it. */
export async function addWebhook(site: Site) {
  const secret = `whsec_${randomBytes(32).toString('base64')}`;
  const path = `/${randomBytes(8).toString('hex')}`;
  const deliveries: { url?: string; body: string; headers: object }[] = [];
  const server = createServer(async (request, response) => {
    deliveries.push({ url: request.url, headers: request.headers, body: await readText(request) });
    response.setHeader('connection', 'close').end();
  }).unref();
  const url = `http://${LOOPBACK}:${await listenOnLoopback(server)}${path}`;
  site.configure({ hook: { destination: { type: 'webhook', url } } });
  site.env.WEBHOOK_SECRET = secret;
  return {
    /** Posts through the channel, and fails unless that arrives once, signed, at the whole address. */
    async post(text: string): Promise<void> {
      await site.run('post-now', '--aws', '--channel', 'hook', '--session', 'hook', text);
      const events = deliveries.map(({ url, body, headers }) => ({
        url,
        event: new Webhook(secret).verify(body, headers as Record<string, string>),
      }));
      assert.equal(events.length, 1);
      assert.partialDeepStrictEqual(events, [{ url: path, event: { data: { text } } }]);
    },
  };
}

import assert from 'node:assert/strict';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { text as readText } from 'node:stream/consumers';
import type { Step } from '../step.ts';

export const webConsole: Step = {
  name: 'console',
  channels: { console: { slots: ['sun 03:33'] } },
  async run({ site, emulator }) {
    const address = new URL((await site.stack()).outputs.ConsoleUrl ?? '');

    /** An emulator serves the function's URL at its own address, and knows it by the Host, which `fetch` cannot set. */
    async function call(path: string, token?: string, body?: object) {
      const url = new URL(path, emulator ?? address);
      const headers = {
        host: address.host,
        'content-type': 'application/json',
        ...(token && { authorization: `Bearer ${token}` }),
      };
      const request = (url.protocol === 'https:' ? https : http).request(url, {
        method: body ? 'POST' : 'GET',
        headers,
      });
      const [response] = (await once(request.end(body && JSON.stringify(body)), 'response')) as [
        IncomingMessage,
      ];
      return `${response.statusCode} ${await readText(response)}`;
    }

    assert.match(await call('/'), /^200 .*<title>Slotline/s);
    assert.match(await call('/api/queue'), /^401 /);
    const { token } = await site.run<{ token: string }>(
      'token',
      'create',
      'phone',
      '--scope',
      'write',
      '--aws',
    );
    const rows = [{ id: 'by-phone', text: site.text('From the console'), reserve: true }];
    assert.match(await call('/api/add', token, { channel: 'console', rows }), /^200 /);
    await site.run('cancel', '--aws', 'by-phone');
    assert.match(await call('/api/queue?channel=console', token), /^200 .*by-phone.*cancelled/s);
    return 'The function URL serves the page, refuses a request with no token, and takes a post with one.';
  },
};

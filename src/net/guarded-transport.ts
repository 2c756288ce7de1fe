import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { SECOND } from '../domain/time.ts';
import { lookupFor, NOT_PUBLIC, readBody } from './guarded-fetch.ts';
import { noReply, type Transport } from './http.ts';

const MAX_REPLY_BYTES = 20_000_000;

/** Like `request`, for a service whose address somebody else chose: it must be public, or in `allowHosts`. */
export function guardedTransport(allowHosts: readonly string[]): Transport {
  // Its own pools, so that every socket in them was opened under these rules.
  const pool = { keepAlive: true, timeout: 4 * SECOND };
  const agents = { http: new http.Agent(pool), https: new https.Agent(pool) };

  return async ({ url, method, headers, body, timeout }) => {
    const signal = AbortSignal.timeout(timeout);
    try {
      const [client, agent] = url.protocol === 'https:' ? [https, agents.https] : [http, agents.http];
      const sent = client.request(url, {
        method,
        headers,
        agent,
        signal,
        lookup: lookupFor(url, allowHosts),
      });
      // Once the headers are in, reading the body reports the same failure.
      sent.on('error', () => {}).end(body);
      const response: IncomingMessage = (await once(sent, 'response', { signal }))[0];
      const pairs = Object.entries(response.headers).map(([name, value]): [string, string] => [
        name,
        String(value),
      ]);
      const bytes = await readBody(response, MAX_REPLY_BYTES).catch(() => void response.destroy());
      return { status: response.statusCode ?? 0, headers: new Headers(pairs), text: bytes?.toString() };
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      return code === NOT_PUBLIC ? { code: message, mayHaveArrived: false } : noReply(signal, code);
    }
  };
}

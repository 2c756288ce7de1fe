import type { AgentOptions, IncomingMessage } from 'node:http';
import type { LookupFunction } from 'node:net';
import { pipeline } from 'node:stream/promises';
import { NOT_PUBLIC, readBody } from './guarded-fetch.ts';
import type { HttpReply, HttpRequest, NoReply } from './http.ts';
import { noReply } from './no-reply.ts';
import { http, https } from './node-http.ts';

const MAX_REPLY_BYTES = 20_000_000;
/** Node names no user agent, and some firewalls refuse a request without one. */
const DEFAULT_HEADERS = { 'user-agent': 'slotline' };

/** A connection for one request, on which nothing has been written yet. It keeps no process alive. */
export interface Connection {
  /** False once it has failed, or the server has closed it. */
  isOpen(): boolean;
  /** Makes the request, and never throws. */
  send(request: Omit<HttpRequest, 'url' | 'method'>): Promise<HttpReply | NoReply>;
  close(): void;
}

export type Connect = (url: URL, method: HttpRequest['method'], lookup?: LookupFunction) => Connection;

/** Connections in pools of their own. Unlike with `fetch`, one can be opened before its request is known. */
export function connections(options: AgentOptions): Connect {
  const pool = { keepAlive: true, ...options };
  const agents = { http: new http.Agent(pool), https: new https.Agent(pool) };

  return (url, method, lookup) => {
    const [client, agent] = url.protocol === 'https:' ? [https, agents.https] : [http, agents.http];
    const request = client.request(url, { method, agent, lookup, headers: DEFAULT_HEADERS });
    let isConnected = false;
    request.on('socket', (socket) => {
      isConnected = !socket.connecting;
      if (!isConnected) socket.once('connect', () => (isConnected = true));
      socket.unref();
    });
    let isOpen = true;
    // A failure after the headers are in is left to the reading of the body.
    const answered = new Promise<IncomingMessage | NodeJS.ErrnoException>((resolve) => {
      const end = (answer: IncomingMessage | Error) => {
        isOpen = false;
        resolve(answer);
      };
      request.on('response', end).on('error', end);
    });

    return {
      isOpen: () => isOpen,
      close: () => void request.destroy(),
      async send({ headers, body, timeout, wantsBody }) {
        let timedOut = false;
        const timer = setTimeout(() => {
          timedOut = true;
          request.destroy();
        }, timeout);
        try {
          for (const [name, value] of Object.entries(headers)) request.setHeader(name, value);
          if (typeof body === 'object' && 'chunks' in body) {
            // A failure to read the file, or to write it, ends the request, and is reported as that.
            pipeline(body.chunks, request.setHeader('content-length', body.size)).catch((error) =>
              request.destroy(error),
            );
          } else request.end(body);
          const answer = await answered;
          if (answer instanceof Error) throw answer;
          return await replyOf(answer, wantsBody);
        } catch (error) {
          request.destroy();
          const { code, message } = error as NodeJS.ErrnoException;
          const failure = noReply(timedOut, code === NOT_PUBLIC ? message : code);
          return { ...failure, mayHaveArrived: isConnected && failure.mayHaveArrived };
        } finally {
          clearTimeout(timer);
          // A refusal may come while the file is still on its way.
          if (!request.writableEnded) request.destroy();
        }
      },
    };
  };
}

async function replyOf(response: IncomingMessage, wantsBody = (_: number) => true): Promise<HttpReply> {
  const status = response.statusCode ?? 0;
  const bytes = wantsBody(status) ? await readBody(response, MAX_REPLY_BYTES).catch(() => {}) : undefined;
  // Only a reply that has come whole leaves its connection fit for another request.
  if (response.complete) response.resume();
  else response.destroy();
  return {
    status,
    // Made on demand, since a success seldom needs them.
    get headers() {
      return new Headers(Object.entries(response.headers).map(([name, value]) => [name, String(value)]));
    },
    text: bytes?.toString(),
  };
}

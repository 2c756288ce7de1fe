import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Instant } from '../../src/domain/time.ts';

export interface Write {
  text: string | undefined;
  arrivedAt: Instant;
  answeredAt: Instant;
}

interface Exchange {
  /** The PDS leaves the parsed body on the request. */
  request: IncomingMessage & { body?: { record?: { text?: string } } };
  response: ServerResponse;
}

const REQUEST_START = 'http.server.request.start';

/** Times each write of a record at the HTTP server of a PDS in this process. */
export function watchWrites(service: string, onWrite: (write: Write) => void): { stop(): void } {
  const port = Number(new URL(service).port);
  const onRequest = (message: unknown) => {
    const arrivedAt = Date.now();
    const { request, response } = message as Exchange;
    if (request.socket.localPort !== port || !/\.(put|create)Record$/.test(request.url ?? '')) return;
    response.once('finish', () =>
      onWrite({ text: request.body?.record?.text, arrivedAt, answeredAt: Date.now() }),
    );
  };
  subscribe(REQUEST_START, onRequest);
  return { stop: () => void unsubscribe(REQUEST_START, onRequest) };
}

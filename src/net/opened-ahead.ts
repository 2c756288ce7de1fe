import type { AgentOptions } from 'node:http';
import { SECOND } from '../domain/time.ts';
import { type Connection, connections } from './connection.ts';
import type { Transport } from './http.ts';
import { http } from './node-http.ts';

/** How long past its time a connection is kept for a request that may have been stopped. */
const KEPT_FOR = 5 * SECOND;

const connect = connections({
  // One that has been idle for longer might be closed by the server just as a request is written to it.
  timeout: SECOND,
  // Closing a burst's connections as they are answered would hold up the requests that have yet to leave.
  maxFreeSockets: Number.POSITIVE_INFINITY,
  // The proxy that Node was told to use, if any.
  proxyEnv: (http.globalAgent as { options?: AgentOptions }).options?.proxyEnv,
});

/** Connections that are opened ahead of their time, each for one POST to `url`, which `id` names. */
export function openedAhead(url: URL) {
  const waiting = new Map<string, { connection: Connection; expiry: NodeJS.Timeout }>();

  /** One that was lost while it waited has carried nothing, and is replaced. */
  function take(id: string): Connection {
    const { connection, expiry } = waiting.get(id) ?? {};
    waiting.delete(id);
    clearTimeout(expiry);
    if (connection?.isOpen()) return connection;
    connection?.close();
    return connect(url, 'POST');
  }

  return {
    open(id: string, dueIn: number): void {
      const connection = take(id);
      const expiry = setTimeout(() => {
        waiting.delete(id);
        connection.close();
      }, dueIn + KEPT_FOR).unref();
      waiting.set(id, { connection, expiry });
    },
    /** It opens a connection itself if none is waiting. */
    transportFor:
      (id: string): Transport =>
      (request) =>
        take(id).send(request),
  };
}

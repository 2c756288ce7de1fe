import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { newSecret } from '../../operations/tokens.ts';
import { SCOPES, type Scope } from '../../store/rows/tokens.ts';
import { type AppOptions, createApp } from './app.ts';

interface ServeOptions extends Omit<AppOptions, 'signIn'> {
  /** By default, any that is free. */
  port?: number;
  /** What the sign-in address allows. By default, everything. */
  scopes?: readonly Scope[];
}

export interface Served {
  url: string;
  /** The token is in the fragment, which a browser sends to no server. */
  signInUrl: string;
  close(): Promise<void>;
}

/** The app as a server that is not yet listening. */
export function httpServer(options: AppOptions): Server {
  // Operations use `fetch`, which must keep the real Request and Response.
  return createServer(getRequestListener(createApp(options).fetch, { overrideGlobalObjects: false }));
}

/** Serves the console and the API on loopback, and nowhere else. */
export async function serve({ port = 0, scopes = SCOPES, ...options }: ServeOptions): Promise<Served> {
  const token = newSecret();
  const server = httpServer({ ...options, signIn: { token, scopes } });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    signInUrl: `${url}/#token=${token}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { Refusal } from './refusal.ts';

export const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];

const SELF = ["'self'"];
const NONE = ["'none'"];

export const safeHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    fontSrc: SELF,
    connectSrc: SELF,
    manifestSrc: SELF,
    // A stored image needs the token, so the page fetches it and shows the blob.
    imgSrc: [...SELF, 'blob:', 'data:'],
    mediaSrc: ['blob:'],
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
  },
  xFrameOptions: 'DENY',
  strictTransportSecurity: false,
});

/** Keeps out other sites' pages, including one whose name has been pointed at this machine. Any port will do, for tunnels. */
export const ownSiteOnly =
  (hosts: readonly string[]): MiddlewareHandler =>
  async (c, next) => {
    const host = (c.req.header('host') ?? new URL(c.req.url).host).toLowerCase();
    if (!hosts.includes(host.replace(/:\d+$/, ''))) {
      throw new Refusal(403, 'This server does not answer to that Host. Use the address that it printed.');
    }
    const origin = c.req.header('origin');
    if (origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`) {
      throw new Refusal(403, 'A page from another Origin may not use this server.');
    }
    await next();
  };

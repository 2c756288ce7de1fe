import type { MiddlewareHandler } from 'hono';
import { findToken, hashOf } from '../../operations/tokens.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { Scope } from '../../store/rows/tokens.ts';
import { Refusal } from './refusal.ts';

/** A token that is stored nowhere, and so dies with its process. */
export interface SignIn {
  token: string;
  scopes: readonly Scope[];
}

export interface Caller {
  /** The hash of its token. */
  id: string;
  scopes: readonly Scope[];
}

export type RuntimeSource = () => Runtime | Promise<Runtime>;

/** What a request has once it is let in. The runtime's actor is the caller, and its face is the console if that asks. */
export type Authenticated = { Variables: { caller: Caller; runtime: Runtime } };

/** Only the header is read. A cookie would be sent for other sites too, and a query string ends up in logs. */
export const authenticate =
  (source: RuntimeSource, signIn: SignIn | undefined): MiddlewareHandler<Authenticated> =>
  async (c, next) => {
    const secret = /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
    if (!secret) {
      throw new Refusal(401, 'Send "Authorization: Bearer <token>". `slotline token create` makes a token.');
    }
    const runtime = await source();
    const id = hashOf(secret);
    // Comparing hashes lets the time taken tell nothing of the token.
    const isSignIn = signIn && id === hashOf(signIn.token);
    const stored = isSignIn ? undefined : await findToken(runtime, secret);
    const token = isSignIn ? signIn : stored;
    if (!token) {
      throw new Refusal(
        401,
        'The token is not known. It was revoked, or the process that printed it has ended.',
      );
    }
    c.set('caller', { id, scopes: token.scopes });
    const face = c.req.header('slotline-face') === 'console' ? 'console' : 'http';
    c.set('runtime', { ...runtime, face, actor: stored ? `token ${stored.name}` : 'console' });
    await next();
  };

export const needs =
  (scope: Scope): MiddlewareHandler<Authenticated> =>
  async (c, next) => {
    const { scopes } = c.var.caller;
    if (!scopes.includes(scope)) {
      throw new Refusal(403, `This needs the ${scope} scope, and the token has only: ${scopes.join(', ')}.`);
    }
    await next();
  };

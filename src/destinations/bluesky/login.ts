import * as z from 'zod';
import { messageOf } from '../../domain/errors.ts';
import type { Secrets } from '../../domain/ports.ts';
import type { Transport } from '../../net/http.ts';
import { isSecure } from '../../net/secure-address.ts';
import type { Access } from '../kind.ts';
import type { Unavailable } from '../port.ts';
import { pdsOf } from './address.ts';
import { destinationDown, isClosedAccount, isWrongPassword, loginFailed, unavailable } from './failures.ts';
import { type Login, loginStore } from './login-store.ts';
import { type BlueskyTarget, credentialOf } from './target.ts';
import { xrpc } from './xrpc.ts';

export type LoginOptions = Access & { timeout: number };

export type LoginResult = { kind: 'logged_in'; login: Login } | Unavailable;

const sessionReply = z.object({
  did: z.string().startsWith('did:'),
  accessJwt: z.string().min(1),
  refreshJwt: z.string().min(1),
  didDoc: z.unknown().optional(),
});

export const createSession = (
  { service, handle }: BlueskyTarget,
  password: string,
  timeout: number,
  transport?: Transport,
) =>
  xrpc(
    { service, timeout, transport },
    {
      method: 'com.atproto.server.createSession',
      input: { identifier: handle, password },
      reply: sessionReply,
    },
  );

export function loginFrom(reply: z.infer<typeof sessionReply>, service: string, knownPds = service): Login {
  const { did, accessJwt, refreshJwt, didDoc } = reply;
  return { did, accessJwt, refreshJwt, pds: pdsOf(service, didDoc) ?? knownPds };
}

/** Work under way for each keeper of secrets, so that channels on one account do not each log in. */
const workFor = new WeakMap<Secrets, Map<string, Promise<LoginResult>>>();

/**
 * Gives a way to get a login, or to replace one whose access token was refused. Bluesky allows few logins
 * a day, so the password is the last resort.
 */
export function loginSource(target: BlueskyTarget, { secrets, clock, timeout, transport }: LoginOptions) {
  const { service, handle } = target;
  const store = loginStore(target, secrets);
  const underWay = workFor.get(secrets) ?? new Map<string, Promise<LoginResult>>();
  workFor.set(secrets, underWay);

  async function obtain(stale?: Login): Promise<LoginResult> {
    if (!isSecure(service)) {
      return loginFailed(`The service of @${handle} is not an https address. Correct it in the settings.`);
    }
    if (stale) return renew(stale);
    const login = await store.read();
    return login ? { kind: 'logged_in', login } : logIn();
  }

  async function renew(stale: Login): Promise<LoginResult> {
    const tried = new Set<string>();
    // Another process may have rotated the token before our first try, or during it. Ours is the newer
    // one only if saving it failed.
    for (const next of [store.read, async () => stale, store.read]) {
      const login = await next();
      if (!login || tried.has(login.refreshJwt)) continue;
      tried.add(login.refreshJwt);
      const answer = await xrpc(
        { service, timeout, transport, token: login.refreshJwt },
        { method: 'com.atproto.server.refreshSession', reply: sessionReply },
      );
      if (answer.kind === 'ok') return keep(answer.reply, login.pds);
      const tokenIsDead = (answer.status === 400 || answer.status === 401) && !isClosedAccount(answer);
      if (!tokenIsDead) return unavailable(answer, clock.now());
    }
    return logIn();
  }

  async function logIn(): Promise<LoginResult> {
    const password = await secrets.credential(credentialOf(target));
    if ('missing' in password) return loginFailed(password.missing);
    if (await store.wasRefused(password.found)) return wrongPassword();
    const answer = await createSession(target, password.found, timeout, transport);
    if (answer.kind === 'ok') return keep(answer.reply, service);
    if (!isWrongPassword(answer)) return unavailable(answer, clock.now());
    await store.rememberRefusal(password.found);
    return wrongPassword();
  }

  const wrongPassword = () =>
    loginFailed(
      `Bluesky refused the password of @${handle}, and it will not be tried again until it changes. ` +
        `Check the handle, then make a new app password in Bluesky's settings and give it as ${target.passwordEnv} (on AWS, with \`slotline login\`).`,
    );

  async function keep(reply: z.infer<typeof sessionReply>, knownPds: string): Promise<LoginResult> {
    const login = loginFrom(reply, service, knownPds);
    await store.save(login);
    return { kind: 'logged_in', login };
  }

  return (stale?: Login): Promise<LoginResult> => {
    const key = [store.account, target.passwordEnv, stale?.accessJwt].join(' ');
    const result =
      underWay.get(key) ??
      obtain(stale)
        .catch((error) => destinationDown(`Could not read the login of @${handle}: ${messageOf(error)}`))
        .finally(() => underWay.delete(key));
    underWay.set(key, result);
    return result;
  };
}

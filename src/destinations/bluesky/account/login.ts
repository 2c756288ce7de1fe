import * as z from 'zod';
import { messageOf } from '../../../domain/errors.ts';
import type { Secrets } from '../../../domain/ports.ts';
import { isSecure } from '../../../net/secure-address.ts';
import type { Access } from '../../kind.ts';
import type { Unavailable } from '../../port.ts';
import { destinationDown, isClosedAccount, isWrongPassword, loginFailed, unavailable } from '../failures.ts';
import { type Login, loginStore, serverOf } from '../login-store.ts';
import { type BlueskyTarget, credentialOf } from '../target.ts';
import { xrpc } from '../xrpc.ts';
import { pdsOf } from './address.ts';
import type { Connector } from './connect.ts';
import { findHome, type Home } from './find-home.ts';

export type LoginOptions = Pick<Access, 'secrets' | 'clock'> & { connect: Connector };

export type LoginResult = { kind: 'logged_in'; login: Login } | Unavailable;

const sessionReply = z.object({
  did: z.string().startsWith('did:'),
  accessJwt: z.string().min(1),
  refreshJwt: z.string().min(1),
  didDoc: z.unknown().optional(),
  active: z.boolean().default(true),
});
type SessionReply = z.output<typeof sessionReply>;

export const createSession = (connect: Connector, { server, identifier }: Home, password: string) =>
  xrpc(connect.to(server), {
    method: 'com.atproto.server.createSession',
    input: { identifier, password },
    reply: sessionReply,
  });

export function loginFrom(reply: SessionReply, { server, pds }: Pick<Home, 'server' | 'pds'>): Login {
  const { did, accessJwt, refreshJwt, didDoc, active } = reply;
  // The document of an account that has moved names a server where these tokens are no good.
  return { did, accessJwt, refreshJwt, server, pds: (active && pdsOf(server, didDoc)) || pds };
}

/** Work under way for each keeper of secrets, so that channels on one account do not each log in. */
const workFor = new WeakMap<Secrets, Map<string, Promise<LoginResult>>>();

/**
 * Gives a way to get a login, or to replace one whose access token was refused. Bluesky allows few logins
 * a day, so the password is the last resort.
 */
export function loginSource(target: BlueskyTarget, { secrets, clock, connect }: LoginOptions) {
  const { service, handle } = target;
  const store = loginStore(target, secrets);
  const underWay = workFor.get(secrets) ?? new Map<string, Promise<LoginResult>>();
  workFor.set(secrets, underWay);

  async function obtain(stale?: Login): Promise<LoginResult> {
    if (service && !isSecure(service)) {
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
      const server = serverOf(login, target);
      const answer = await xrpc(
        { ...connect.to(server), token: login.refreshJwt },
        { method: 'com.atproto.server.refreshSession', reply: sessionReply },
      );
      if (answer.kind === 'ok') return keep(answer.reply, { ...login, server });
      const tokenIsDead = (answer.status === 400 || answer.status === 401) && !isClosedAccount(answer);
      if (!tokenIsDead) return unavailable(answer, clock.now());
    }
    return logIn(((await store.read()) ?? stale).did);
  }

  async function logIn(knownDid?: string): Promise<LoginResult> {
    const password = await secrets.credential(credentialOf(target));
    if ('missing' in password) return loginFailed(password.missing);
    const home = await findHome(target, connect, knownDid);
    if (home.kind !== 'home') return home;
    if (await store.wasRefused(password.found, home)) return wrongPassword();
    const answer = await createSession(connect, home, password.found);
    if (answer.kind === 'ok') return keep(answer.reply, home);
    if (!isWrongPassword(answer)) return unavailable(answer, clock.now());
    await store.rememberRefusal(password.found, home);
    return wrongPassword();
  }

  const wrongPassword = () =>
    loginFailed(
      `Bluesky refused the password of @${handle}, and it will not be tried again until it changes. ` +
        `Check the handle, then make a new app password in Bluesky's settings and give it as ${target.passwordEnv} (on AWS, with \`slotline login\`).`,
    );

  async function keep(reply: SessionReply, from: Pick<Home, 'server' | 'pds'>): Promise<LoginResult> {
    const login = loginFrom(reply, from);
    await store.save(login);
    return { kind: 'logged_in', login };
  }

  /** Gives the same login, unless the account's DID document now names another server. */
  async function follow(login: Login): Promise<LoginResult> {
    const home = await findHome(target, connect, login.did);
    return home.kind === 'home' && home.server !== serverOf(login, target)
      ? logIn(login.did)
      : { kind: 'logged_in', login };
  }

  function shared(task: string, login: Login | undefined, run: () => Promise<LoginResult>) {
    const key = [task, store.account, target.passwordEnv, login?.accessJwt].join(' ');
    const result =
      underWay.get(key) ??
      run()
        .catch((error) => destinationDown(`Could not read the login of @${handle}: ${messageOf(error)}`))
        .finally(() => underWay.delete(key));
    underWay.set(key, result);
    return result;
  }

  return {
    obtain: (stale?: Login) => shared('obtain', stale, () => obtain(stale)),
    followMove: (login: Login) => shared('follow', login, async () => follow((await store.read()) ?? login)),
  };
}

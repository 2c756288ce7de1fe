import * as z from 'zod';
import { Failure } from '../../../domain/errors.ts';
import { parseJson } from '../../../net/reply.ts';
import { logInAdvice, shutOut } from '../../diagnosis.ts';
import type { Diagnosis, LoginMethod } from '../../kind.ts';
import { isWrongPassword, unavailable } from '../failures.ts';
import { type Login, loginStore } from '../login-store.ts';
import { resolveHandle } from '../resolve.ts';
import { type BlueskyTarget, credentialOf, placeOf } from '../target.ts';
import { type Connector, connector } from './connect.ts';
import { findHome, type Home } from './find-home.ts';
import { createSession, loginFrom } from './login.ts';
import { openSession } from './session.ts';

const MAIN_PASSWORD = "That is the account's main password. An app password is safer, and can be revoked.";

const fullAccess = z.object({ scope: z.literal('com.atproto.access') });
const statusReply = z.object({ active: z.boolean().default(true) });

/** Whether it came from the account's main password, which can also change the email address or delete the account. */
const hasFullAccess = ({ accessJwt }: Login): boolean =>
  fullAccess.safeParse(parseJson(Buffer.from(accessJwt.split('.')[1] ?? '', 'base64url').toString())).success;

const warned = (message: string, fix: string): Diagnosis => ({ status: 'warn', message, fix });

/**
 * Tries the password as the account that is known, whose handle may have changed. If that is refused, and the handle
 * now names another account, it is tried there too: but on the same server, since the other may be a stranger's.
 */
async function tryPassword(target: BlueskyTarget, connect: Connector, home: Home, password: string) {
  const answer = await createSession(connect, home, password);
  if (answer.kind === 'ok' || !isWrongPassword(answer) || home.identifier === target.handle) return answer;
  const owner = await resolveHandle(connect.to(home.server), target.handle);
  if (owner.kind !== 'ok' || owner.reply.did === home.identifier) return answer;
  return createSession(connect, { ...home, identifier: owner.reply.did }, password);
}

export const blueskyLogin: LoginMethod<BlueskyTarget> = {
  credential: credentialOf,

  async trySecret(target, { value, from }, access) {
    const { handle } = target;
    const connect = connector(target, access);
    const store = loginStore(target, access.secrets);
    // Nothing stored is needed, so a store that cannot be read shows when it is written to.
    const known = await store.read().catch(() => undefined);
    const home = await findHome(target, connect, known?.did);
    if (home.kind !== 'home') {
      throw new Failure(home.cause === 'login_failed' ? 'refused' : 'outside', home.reason);
    }
    const answer = await tryPassword(target, connect, home, value);
    if (answer.kind !== 'ok') {
      if (!isWrongPassword(answer)) throw new Failure('outside', `${answer.reason} Nothing was stored.`);
      throw new Failure(
        'refused',
        `${home.server} refused the password of @${handle}, and nothing was stored. Check the handle, ` +
          'then make an app password in Bluesky, under Settings > Privacy and security > App passwords.',
      );
    }
    const login = loginFrom(answer.reply, home);
    return {
      about: { handle, did: login.did },
      verdict: `The password from ${from} works for @${handle}.`,
      warning: hasFullAccess(login) ? MAIN_PASSWORD : undefined,
      // There are few logins to be had in a day.
      keepLogin: () => store.replace(login),
    };
  },

  /** Gets in as a slot would: by the stored login if it can, and never by a password that was refused. */
  async check(target, access, { dryRun, flag }) {
    const { secrets, clock } = access;
    const account = placeOf(target);
    const logIn = logInAdvice(flag);
    // Even a look may renew the login, and the new one would have to be stored.
    if (dryRun) return warned(`${account} was not asked.`, 'Run this without --dry-run.');

    const answer = await openSession(target, { secrets, clock, connect: connector(target, access) }).call(
      () => ({
        method: 'com.atproto.server.getSession',
        query: {},
        reply: statusReply,
      }),
    );
    if (answer.kind !== 'ok') return shutOut(account, unavailable(answer, clock.now()), logIn);
    if (!answer.reply.active) {
      return { status: 'fail', message: `${account} is not active.`, fix: 'Reactivate it in Bluesky.' };
    }

    const works = `${account} is logged in`;
    const password = await secrets.credential(credentialOf(target));
    if ('missing' in password) {
      return warned(`${works}, but has no password for when that login lapses.`, password.missing);
    }
    return (await loginStore(target, secrets).wasRefused(password.found))
      ? warned(`${works}, but its password was refused, and is needed when that login lapses.`, logIn)
      : { status: 'ok', message: `${works}.`, fix: null };
  },

  isStored: async (target, secrets) => (await loginStore(target, secrets).read()) !== undefined,
};

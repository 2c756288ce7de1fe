import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import { SECOND } from '../../domain/time.ts';
import { parseJson } from '../../net/reply.ts';
import { logInAdvice, shutOut } from '../diagnosis.ts';
import type { Diagnosis, LoginMethod } from '../kind.ts';
import { isWrongPassword, unavailable } from './failures.ts';
import { createSession, loginFrom } from './login.ts';
import { type Login, loginStore } from './login-store.ts';
import { openSession } from './session.ts';
import { type BlueskyTarget, credentialOf, placeOf } from './target.ts';

const timeout = 10 * SECOND;

const MAIN_PASSWORD = "That is the account's main password. An app password is safer, and can be revoked.";

const fullAccess = z.object({ scope: z.literal('com.atproto.access') });
const statusReply = z.object({ active: z.boolean().default(true) });

/** Whether it came from the account's main password, which can also change the email address or delete the account. */
const hasFullAccess = ({ accessJwt }: Login): boolean =>
  fullAccess.safeParse(parseJson(Buffer.from(accessJwt.split('.')[1] ?? '', 'base64url').toString())).success;

const warned = (message: string, fix: string): Diagnosis => ({ status: 'warn', message, fix });

export const blueskyLogin: LoginMethod<BlueskyTarget> = {
  credential: credentialOf,

  async trySecret(target, { value, from }, { secrets }) {
    const { service, handle } = target;
    const answer = await createSession(target, value, timeout);
    if (answer.kind !== 'ok') {
      if (!isWrongPassword(answer)) throw new Failure('outside', `${answer.reason} Nothing was stored.`);
      throw new Failure(
        'refused',
        `${service} refused the password of @${handle}, and nothing was stored. Check the handle, ` +
          'then make an app password in Bluesky, under Settings > Privacy and security > App passwords.',
      );
    }
    const login = loginFrom(answer.reply, service);
    return {
      about: { handle, did: login.did },
      verdict: `The password from ${from} works for @${handle}.`,
      warning: hasFullAccess(login) ? MAIN_PASSWORD : undefined,
      // There are few logins to be had in a day.
      keepLogin: () => loginStore(target, secrets).replace(login),
    };
  },

  /** Gets in as a slot would: by the stored login if it can, and never by a password that was refused. */
  async check(target, { secrets, clock }, { dryRun, flag }) {
    const account = placeOf(target);
    const logIn = logInAdvice(flag);
    // Even a look may renew the login, and the new one would have to be stored.
    if (dryRun) return warned(`${account} was not asked.`, 'Run this without --dry-run.');

    const answer = await openSession(target, { secrets, clock, timeout }).call(() => ({
      method: 'com.atproto.server.getSession',
      query: {},
      reply: statusReply,
    }));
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

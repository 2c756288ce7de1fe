import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import type { Clock, Secrets } from '../../domain/ports.ts';
import type { BlueskyTarget } from '../../domain/schedule/channel.ts';
import { SECOND } from '../../domain/time.ts';
import { parseJson } from '../../net/reply.ts';
import type { Unavailable } from '../port.ts';
import { isWrongPassword, unavailable } from './failures.ts';
import { createSession, loginFrom } from './login.ts';
import type { Login } from './login-store.ts';
import { openSession } from './session.ts';

const timeout = 10 * SECOND;

/** One try, because a person asked for it. It stores nothing. */
export async function tryPassword(target: BlueskyTarget, password: string): Promise<Login> {
  const answer = await createSession(target, password, timeout);
  if (answer.kind === 'ok') return loginFrom(answer.reply, target.service);
  if (!isWrongPassword(answer)) throw new Failure('outside', `${answer.reason} Nothing was stored.`);
  throw new Failure(
    'refused',
    `${target.service} refused the password of @${target.handle}, and nothing was stored. Check the handle, ` +
      'then make an app password in Bluesky, under Settings > Privacy and security > App passwords.',
  );
}

const fullAccess = z.object({ scope: z.literal('com.atproto.access') });

/** Whether it came from the account's main password, which can also change the email address or delete the account. */
export const hasFullAccess = ({ accessJwt }: Login): boolean =>
  fullAccess.safeParse(parseJson(Buffer.from(accessJwt.split('.')[1] ?? '', 'base64url').toString())).success;

const statusReply = z.object({ active: z.boolean().default(true) });

/** Gets in as a slot would: by the stored login if it can, and never by a password that was refused. */
export async function checkLogin(
  target: BlueskyTarget,
  { secrets, clock }: { secrets: Secrets; clock: Clock },
): Promise<{ kind: 'logged_in'; active: boolean } | Unavailable> {
  const answer = await openSession(target, { secrets, clock, timeout }).call(() => ({
    method: 'com.atproto.server.getSession',
    query: {},
    reply: statusReply,
  }));
  return answer.kind === 'ok' ? { kind: 'logged_in', ...answer.reply } : unavailable(answer, clock.now());
}

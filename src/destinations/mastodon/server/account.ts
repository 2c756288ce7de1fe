import * as z from 'zod';
import type { Clock } from '../../../domain/ports.ts';
import { secretSource, unavailable } from '../../keyed.ts';
import type { Access } from '../../kind.ts';
import type { Checked, Unavailable } from '../../port.ts';
import { credentialOf, hostOf, type MastodonTarget } from '../target.ts';
import { type Api, bodyOf, lenient, mastodonApi, SCOPES, TOKEN_ADVICE } from './api.ts';
import { orSetback, Setback } from './setback.ts';

const TOKEN = {
  form: /^[!-~]+$/,
  advice: 'The Mastodon token has a space or an odd character in it. Copy it again.',
};

const accountSchema = z.object({ id: z.string(), username: z.string(), url: lenient(z.string()) });
const scopesSchema = z.object({ scopes: z.array(z.string()) });

/** The account that a token is for, and the way to act as it. */
export interface Account extends z.output<typeof accountSchema> {
  api: Api;
  target: MastodonTarget;
  clock: Clock;
}

export function accountAt(target: MastodonTarget, access: Access) {
  const tokens = secretSource(credentialOf(target), access.secrets, TOKEN);
  const known = new Map<string, Account>();

  async function identify(token: string): Promise<Account> {
    const api = mastodonApi(target, access, token);
    const reply = await api('GET', 'v1/accounts/verify_credentials');
    // An application's own token, which stands for no account.
    if (reply.status === 422)
      throw new Setback(unavailable('login_failed', `${reply.trouble.reason} ${TOKEN_ADVICE}`));
    if (reply.status === 404)
      throw new Setback({ ...reply.trouble, reason: `${reply.trouble.reason} Is it a Mastodon server?` });
    const account = { ...bodyOf(reply, accountSchema), api, target, clock: access.clock };
    known.set(token, account);
    return account;
  }

  const using =
    (read: typeof tokens.fresh) =>
    async <T>(act: (account: Account) => Promise<T>): Promise<T | Unavailable> => {
      const token = await read();
      if (typeof token !== 'string') return token;
      return orSetback(async () => act(known.get(token) ?? (await identify(token))));
    };

  return {
    /** Acts as the account. A `Setback` that is thrown becomes the answer. */
    fresh: using(tokens.fresh),
    /** The same, with the token that was read a moment ago. */
    recent: using(tokens.recent),
    /** For what most servers tell anyone. The token goes along if there is one to be had. */
    async publicApi(): Promise<Api> {
      const token = await tokens.fresh();
      return mastodonApi(target, access, typeof token === 'string' ? token : undefined);
    },
  };
}

/** Tries all that can be tried without posting. Only newer servers say what a token may do. */
export async function checkToken({ api, id, username, target }: Account): Promise<Checked | Unavailable> {
  const [own, application] = await Promise.all([
    api('GET', `v1/accounts/${encodeURIComponent(id)}/statuses?limit=1`),
    api('GET', 'v1/apps/verify_credentials'),
  ]);
  bodyOf(own, z.array(z.unknown()));
  const scopes = scopesSchema.safeParse(application.body).data?.scopes;
  const lacking = SCOPES.filter(
    (scope) => scope.startsWith('write:') && scopes && !scopes.includes(scope) && !scopes.includes('write'),
  );
  if (lacking.length > 0)
    return unavailable('login_failed', `The token lacks ${lacking.join(' and ')}. ${TOKEN_ADVICE}`);
  const may = scopes ? 'It may post.' : 'Only a post will show that it may write there.';
  return { kind: 'checked', finding: `The token is that of @${username} on ${hostOf(target)}. ${may}` };
}

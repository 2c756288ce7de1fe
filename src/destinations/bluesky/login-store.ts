import { randomBytes, scrypt } from 'node:crypto';
import { promisify } from 'node:util';
import * as z from 'zod';
import { sha256 } from '../../domain/checksum.ts';
import { messageOf } from '../../domain/errors.ts';
import type { Secrets } from '../../domain/ports.ts';
import { parseJson } from '../../net/reply.ts';
import { ENTRYWAY } from './account/address.ts';
import type { Home } from './account/find-home.ts';
import type { BlueskyTarget } from './target.ts';

const storedLogin = z.object({
  did: z.string(),
  pds: z.string(),
  /** Where the tokens came from, and are renewed. See `serverOf`. */
  server: z.string().optional(),
  accessJwt: z.string(),
  refreshJwt: z.string(),
});
export type Login = z.infer<typeof storedLogin>;

export const serverOf = ({ server }: Login, { service }: BlueskyTarget): string =>
  server ?? service ?? ENTRYWAY;

const storedRefusal = z.object({ salt: z.string(), hash: z.string(), asked: z.string().optional() });

const checksum = (text: string): string => sha256(text).slice(0, 12);

/** A refused password is often one letter from the right one, or right for another site, so the hash is slow. */
const slowHash = async (password: string, salt: string): Promise<string> =>
  (await promisify<string, string, number, Buffer>(scrypt)(password, salt, 32)).toString('hex');

/** What is kept about an account between processes. A value that cannot be parsed counts as none. */
export function loginStore(target: BlueskyTarget, secrets: Secrets) {
  const handle = target.handle.toLowerCase();
  const service = (target.service ?? ENTRYWAY).toLowerCase().replace(/\/$/, '');
  const account = `bluesky/${handle.replace(/[^a-z0-9.-]/g, '_').slice(0, 64)}-${checksum(`${service} ${handle}`)}`;
  const loginName = `${account}.login`;
  // Apart from the login, so that it cannot overwrite one. Two channels may be given different passwords.
  const refusalName = `${account}.refused-${checksum(target.passwordEnv)}`;

  const askedOf = ({ server, identifier }: Home) => `${server.toLowerCase()} ${identifier}`;

  async function write(name: string, value: object): Promise<void> {
    try {
      await secrets.write(name, JSON.stringify(value));
    } catch (error) {
      // The worst that follows is another login, which is not worth a slot.
      process.emitWarning(`Could not store ${name}, so a login may be repeated: ${messageOf(error)}`);
    }
  }

  return {
    account,
    refusalName,
    read: async (): Promise<Login | undefined> =>
      storedLogin.safeParse(parseJson(await secrets.read(loginName))).data,
    save: (login: Login): Promise<void> => write(loginName, login),
    /** For a login that a person asked for, who must hear if it was not stored. It also forgives the password. */
    async replace(login: Login): Promise<void> {
      await secrets.write(loginName, JSON.stringify(login));
      if (await secrets.read(refusalName)) await secrets.write(refusalName, '{}');
    },
    /** With `home`, only a refusal by that server, of that name for the account, counts. */
    async wasRefused(password: string, home?: Home): Promise<boolean> {
      const refusal = storedRefusal.safeParse(parseJson(await secrets.read(refusalName))).data;
      if (!refusal || (home && askedOf(home) !== (refusal.asked ?? `${service} ${handle}`))) return false;
      return refusal.hash === (await slowHash(password, refusal.salt));
    },
    async rememberRefusal(password: string, home?: Home): Promise<void> {
      const salt = randomBytes(16).toString('hex');
      await write(refusalName, { salt, hash: await slowHash(password, salt), asked: home && askedOf(home) });
    },
  };
}

import { createHmac } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { PDS } from '@atproto/pds';

interface Claims {
  sub: string;
  exp: number;
  /** How many times the account's tokens had been expired when this one was issued. */
  generation?: number;
}

const claimsOf = (jwt: string): Claims =>
  JSON.parse(Buffer.from(jwt.split('.')[1] ?? '', 'base64url').toString());

/**
 * Lets a test do in an instant what two hours do. An access token that was declared expired is exchanged, on
 * its way in, for one that really has, so the refusal is the PDS's own.
 */
export function tokenExpiry({ ctx: { accountManager } }: PDS, jwtSecret: string) {
  const generations = new Map<string, number>();
  const issued = new Map<string, Claims>();
  const generationOf = (did: string) => generations.get(did) ?? 0;

  function amend(jwt: string, changes: Partial<Claims>): string {
    const payload = Buffer.from(JSON.stringify({ ...claimsOf(jwt), ...changes })).toString('base64url');
    const signed = `${jwt.split('.')[0]}.${payload}`;
    return `${signed}.${createHmac('sha256', jwtSecret).update(signed).digest('base64url')}`;
  }

  // Without a stamp, a token would equal the one it replaces whenever both are issued in the same second.
  function stamp<Tokens extends { accessJwt: string }>(tokens: Tokens): Tokens {
    const accessJwt = amend(tokens.accessJwt, { generation: generationOf(claimsOf(tokens.accessJwt).sub) });
    issued.set(accessJwt, claimsOf(accessJwt));
    return { ...tokens, accessJwt };
  }

  const create = accountManager.createSession.bind(accountManager);
  accountManager.createSession = async (...args) => stamp(await create(...args));
  const rotate = accountManager.rotateRefreshToken.bind(accountManager);
  accountManager.rotateRefreshToken = async (id) => {
    const tokens = await rotate(id);
    return tokens && stamp(tokens);
  };

  return {
    expire(did: string): void {
      generations.set(did, generationOf(did) + 1);
    },
    apply({ headers }: IncomingMessage): void {
      const jwt = headers.authorization?.replace('Bearer ', '') ?? '';
      const claims = issued.get(jwt);
      if (claims && claims.generation !== generationOf(claims.sub)) {
        headers.authorization = `Bearer ${amend(jwt, { exp: 1 })}`;
      }
    },
  };
}

import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import { sha256 } from '../domain/checksum.ts';
import { Failure } from '../domain/errors.ts';
import { finding } from '../domain/problems/finding.ts';
import { remedy, say } from '../domain/problems/sentence.ts';
import { rfc3339 } from '../domain/time.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { transact } from '../runtime/work.ts';
import { Transaction } from '../store/engine/transaction.ts';
import {
  deleteToken,
  readTokenByHash,
  readTokenByName,
  readTokens,
  SCOPES,
  saveToken,
  type Token,
} from '../store/rows/tokens.ts';
import { defineOperation } from './operation.ts';
import { NotFound } from './scope.ts';
import { time } from './views.ts';

export const newSecret = (): string => `slt_${randomBytes(32).toString('base64url')}`;

/** A secret of 256 random bits cannot be guessed, so it needs no salt and no slow hash. */
export const hashOf = (secret: string): string => sha256(secret);

export const findToken = ({ store }: Runtime, secret: string) =>
  readTokenByHash(new Transaction(store), hashOf(secret));

const name = z
  .string()
  .regex(/^[a-z\d][\w.-]{0,39}$/i, 'use up to 40 letters, digits, dots, dashes and underscores.');

const tokenShape = { name: z.string(), scopes: z.array(z.enum(SCOPES)), createdAt: time };

const tokenView = ({ name, scopes, createdAt }: Token) => ({ name, scopes, createdAt: rfc3339(createdAt) });

/** The answer is the only place that the secret ever appears. */
export const createToken = defineOperation(
  {
    name: 'token create',
    summary: 'Make a token, and show it this once.',
    scope: 'write',
    faces: ['cli'],
    input: {
      name,
      scopes: z.array(z.enum(SCOPES)).min(1).default(['write']).describe('What it may do besides reading.'),
    },
    output: { ...tokenShape, token: z.string().nullable() },
  },
  (runtime, { name, scopes: asked, dryRun }) =>
    transact(runtime, async ({ tx, now }) => {
      if (await readTokenByName(tx, name)) {
        throw new Failure('refused', [
          finding('name_taken', `A token is called ${name} already. Revoke it, or choose another name.`),
        ]);
      }
      const secret = newSecret();
      // The answer to any write shows items, so there is no writing without reading.
      const scopes = SCOPES.filter((scope) => scope === 'read' || asked.includes(scope));
      const token = { name, hash: hashOf(secret), scopes, createdAt: now() };
      saveToken(tx, token);
      return { ...tokenView(token), token: dryRun ? null : secret };
    }),
);

export const listTokens = defineOperation(
  {
    name: 'token list',
    summary: 'List the tokens, without their secrets.',
    scope: 'read',
    faces: ['cli'],
    input: {},
    output: { tokens: z.array(z.object(tokenShape)) },
  },
  async ({ store }) => ({
    tokens: (await readTokens(new Transaction(store))).map(tokenView),
  }),
);

export const revokeToken = defineOperation(
  {
    name: 'token revoke',
    summary: 'Stop a token from working, at once.',
    scope: 'write',
    faces: ['cli'],
    input: { name },
    output: tokenShape,
  },
  (runtime, { name }) =>
    transact(runtime, async ({ tx }) => {
      const token = await readTokenByName(tx, name);
      if (!token) throw new NotFound(say`No token is called ${name}. ${remedy('list_tokens')}`);
      deleteToken(tx, token);
      return tokenView(token);
    }),
);

import type { Instant } from '../../domain/time.ts';
import type { Key } from '../engine/port.ts';
import { prefixed, type Transaction } from '../engine/transaction.ts';

export const SCOPES = ['read', 'write', 'approve'] as const;
export type Scope = (typeof SCOPES)[number];

export interface Token {
  name: string;
  /** The SHA-256 of the secret, which is never stored. */
  hash: string;
  scopes: Scope[];
  createdAt: Instant;
}

// Each token is stored twice: by hash for a request to find it, and by name to keep names unique.

const TOKENS = { table: 'queue', pk: 'tokens' } as const;
const byHash = (hash: string): Key => ({ ...TOKENS, sk: `hash#${hash}` });
const byName = (name: string): Key => ({ ...TOKENS, sk: `name#${name}` });

export const readTokenByHash = (tx: Transaction, hash: string) => tx.get<Token>(byHash(hash));

export const readTokenByName = (tx: Transaction, name: string) => tx.get<Token>(byName(name));

export const readTokens = (tx: Transaction) => tx.query<Token>({ ...TOKENS, ...prefixed('name#') });

export function saveToken(tx: Transaction, token: Token): void {
  tx.put(byName(token.name), token);
  tx.put(byHash(token.hash), token);
}

export function deleteToken(tx: Transaction, { name, hash }: Token): void {
  tx.delete(byName(name));
  tx.delete(byHash(hash));
}

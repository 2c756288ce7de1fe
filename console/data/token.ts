import { cell } from './cell.ts';
import { whenStored, withStorage } from './kept.ts';

const KEY = 'slotline.token';

const stored = () => ({ token: withStorage((storage) => storage.getItem(KEY)) ?? undefined });

export const login = cell<{ token?: string; refused?: boolean }>(stored());

// Every tab signs in and out together.
whenStored(KEY, () => login.set(stored()));

export function signIn(token: string): void {
  withStorage((storage) => storage.setItem(KEY, token));
  login.set({ token });
}

export function signOut({ refused = false } = {}): void {
  withStorage((storage) => storage.removeItem(KEY));
  login.set({ refused });
}

/** Signs in with the token of an address, which may be an old one. It takes another's place only if it is good. */
export async function tryToken(token: string): Promise<void> {
  if (login.get().token) {
    const answer = await fetch('api/channels', { headers: { authorization: `Bearer ${token}` } }).catch(
      () => undefined,
    );
    if (!answer?.ok) return;
  }
  signIn(token);
}

/** The token in a sign-in address, or in its fragment alone. */
export const tokenIn = (address: string): string | undefined =>
  new URLSearchParams(address.split('#')[1]).get('token') ?? undefined;

import type { Instant } from '../../../domain/time.ts';
import type { Unavailable } from '../../port.ts';
import { destinationDown, isStaleToken } from '../failures.ts';
import type { Login } from '../login-store.ts';
import type { BlueskyTarget } from '../target.ts';
import { type Answer, type Call, xrpc } from '../xrpc.ts';
import { type LoginOptions, type LoginResult, loginSource } from './login.ts';

interface Limits {
  timeout?: number;
  /** Getting or renewing a login takes time, and the call is not made once this has come. */
  deadline?: Instant;
}

const TOO_LATE = destinationDown('The deadline passed before the request could start.');

export interface Session {
  /** Costs no request and no read of a secret once this session has a login. */
  login(): Promise<LoginResult>;
  /** For when the server seems not to hold the account. If it has moved, later calls go to where it is now. */
  followMove(): Promise<void>;
  /** Calls the account's PDS. `Unavailable` means that there was no login or no time, so the call did nothing. */
  call<Reply>(build: (did: string) => Call<Reply>, limits?: Limits): Promise<Answer<Reply> | Unavailable>;
}

export function openSession(target: BlueskyTarget, options: LoginOptions): Session {
  const { obtain, followMove } = loginSource(target, options);
  let current: LoginResult | undefined;

  async function login(): Promise<LoginResult> {
    if (current?.kind !== 'logged_in') current = await obtain();
    return current;
  }

  async function renew(stale: Login): Promise<LoginResult> {
    // A call that ran beside this one may have renewed it already.
    if (current?.kind === 'logged_in' && current.login !== stale) return current;
    const renewed = await obtain(stale);
    if (renewed.kind === 'logged_in') current = renewed;
    return renewed;
  }

  return {
    login,
    async followMove() {
      if (target.service || current?.kind !== 'logged_in') return;
      const moved = await followMove(current.login);
      if (moved.kind === 'logged_in') current = moved;
    },
    async call(build, { timeout, deadline = Number.POSITIVE_INFINITY } = {}) {
      const callAs = async ({ pds, accessJwt, did }: Login) =>
        options.clock.now() < deadline
          ? xrpc({ ...options.connect.to(pds), token: accessJwt, ...(timeout && { timeout }) }, build(did))
          : TOO_LATE;
      const first = await login();
      if (first.kind === 'unavailable') return first;
      const answer = await callAs(first.login);
      // Only the PDS's clock decides when a token expires. It checks before it acts, so a repeat is safe.
      if (answer.kind !== 'failed' || !isStaleToken(answer)) return answer;
      const second = await renew(first.login);
      return second.kind === 'unavailable' ? second : callAs(second.login);
    },
  };
}

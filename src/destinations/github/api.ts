import * as z from 'zod';
import { type Instant, MINUTE, SECOND } from '../../domain/time.ts';
import { type HttpReply, type HttpRequest, request } from '../../net/http.ts';
import { ifToCome, parseJson, quotable, retryAfter } from '../../net/reply.ts';
import { unavailable } from '../keyed.ts';
import type { Access } from '../kind.ts';
import type { Unavailable } from '../port.ts';
import type { GithubTarget } from './target.ts';

export interface Reply {
  /** There is none if no answer came. */
  status?: number;
  body?: unknown;
  mayHaveWritten: boolean;
  /** What it means if it is not the answer that the caller hoped for. */
  trouble: Unavailable;
  /** When the token stops working, if it does. */
  expiresAt?: Instant;
}

const errorBody = z.object({ message: z.string() }).catch({ message: '' });

/** GitHub's own limit is 10 seconds, and its word that the time ran out is worth waiting for. */
const TIMEOUT = 15 * SECOND;

/** An upload is given time for this pace, on top. */
const BYTES_PER_MILLISECOND = 500;

/** Makes one request under the repository's address. */
export type Api = (method: HttpRequest['method'], path: string, input?: object) => Promise<Reply>;

export const githubApi =
  (
    { service, repo, branch }: GithubTarget,
    { clock, timeout = TIMEOUT, transport = request }: Access,
    token: string,
  ): Api =>
  async (method, path, input) => {
    const headers = {
      accept: 'application/vnd.github+json',
      authorization: `Bearer ${token}`,
      'user-agent': 'slotline',
      'x-github-api-version': '2022-11-28',
      ...(input && { 'content-type': 'application/json' }),
    };
    const url = new URL(`${service}/repos/${repo}${path}`);
    const sent = input && JSON.stringify(input);
    const extra = Math.floor((sent?.length ?? 0) / BYTES_PER_MILLISECOND);
    const response = await transport({ url, method, headers, body: sent, timeout: timeout + extra });
    if ('code' in response) {
      const trouble = unavailable('destination_down', `GitHub did not answer (${response.code}).`);
      return { mayHaveWritten: response.mayHaveArrived, trouble };
    }
    const { status } = response;
    const body = parseJson(response.text);
    const detail = quotable(errorBody.parse(body).message, [token]);
    const reason = `GitHub answered ${status}${detail && ` (${detail})`}.`;
    const place = branch ? `${repo} and its branch ${branch}` : repo;
    const trouble = troubleOf(response, reason, place, clock.now());
    // It is written as `2027-01-11 09:00:00 UTC`, or with an offset such as `-0800`.
    const expiresAt =
      Date.parse(response.headers.get('github-authentication-token-expiration') ?? '') || undefined;
    return { status, body, mayHaveWritten: status < 300 || status >= 500, trouble, expiresAt };
  };

function troubleOf({ status, headers }: HttpReply, reason: string, place: string, now: Instant): Unavailable {
  const asked = retryAfter(headers, now);
  // The reset comes with every answer, and is a time to wait for only when nothing remains.
  const spent = headers.get('x-ratelimit-remaining') === '0';
  if (status === 429 || (status === 403 && (asked || spent || /rate limit/i.test(reason)))) {
    const reset = spent ? ifToCome(Number(headers.get('x-ratelimit-reset')) * SECOND, now) : undefined;
    return unavailable('destination_down', reason, Math.max(asked ?? 0, reset ?? 0) || now + MINUTE);
  }
  if (status === 401 || status === 403) {
    const advice = `Give a token that may read and write the contents of ${place}.`;
    // GitHub locks a user out for a burst of bad tokens.
    return unavailable('login_failed', `${reason} ${advice}`, now + MINUTE);
  }
  if (status === 404) {
    const advice = `Check the name of ${place}, and that the token may read and write its contents.`;
    return unavailable('destination_down', `${reason} ${advice}`);
  }
  const moved =
    status >= 300 && status < 400 ? ' If the repository has moved, correct it in the settings.' : '';
  return unavailable('destination_down', reason + moved, asked);
}

import * as z from 'zod';
import { type Instant, MINUTE, SECOND } from '../../../domain/time.ts';
import { type HttpReply, type HttpRequest, request } from '../../../net/http.ts';
import { ifToCome, isSuccess, parseJson, quotable, retryAfter } from '../../../net/reply.ts';
import { unavailable } from '../../keyed.ts';
import type { Access } from '../../kind.ts';
import type { Unavailable } from '../../port.ts';
import { hostOf, type MastodonTarget } from '../target.ts';
import { Setback } from './setback.ts';

export const SCOPES = ['read:accounts', 'read:statuses', 'write:statuses', 'write:media'];

export const TOKEN_ADVICE = `Give a token with the scopes ${SCOPES.join(', ')}.`;

/** Unknown mentions are looked up inside the request, and an answer that is missed costs a lease. */
const TIMEOUT = 30 * SECOND;

export interface Reply {
  /** There is none if no answer came. */
  status?: number;
  body?: unknown;
  /**
   * What became of a write that did not plainly succeed. After `failed` the application is done with it, and may
   * have stored it first. After `unknown`, such as a gateway's answer, the application may still be at work.
   */
  fate: 'refused' | 'failed' | 'unknown';
  /** What it means if it is not the answer that the caller hoped for. */
  trouble: Unavailable;
  /** What is left of the rate limit that is nearest to being reached, if the server says. */
  allowance?: { left: number; resetAt: Instant };
}

type Options = Partial<Pick<HttpRequest, 'headers' | 'body' | 'timeout'>> & { json?: object };

/** Makes one request. `path` follows `/api/`. */
export type Api = (method: HttpRequest['method'], path: string, options?: Options) => Promise<Reply>;

const errorBody = z.object({ error: z.string() });

export const mastodonApi =
  (target: MastodonTarget, { clock, timeout, transport = request }: Access, token?: string): Api =>
  async (method, path, { json, ...options } = {}) => {
    const host = hostOf(target);
    const response = await transport({
      url: new URL(`${target.service}/api/${path}`),
      method,
      headers: {
        accept: 'application/json',
        'user-agent': 'slotline',
        ...(token && { authorization: `Bearer ${token}` }),
        ...(json && { 'content-type': 'application/json' }),
        ...options.headers,
      },
      body: json ? JSON.stringify(json) : options.body,
      timeout: timeout ?? options.timeout ?? TIMEOUT,
    });
    if ('code' in response) {
      const trouble = unavailable('destination_down', `${host} did not answer (${response.code}).`);
      return { fate: response.mayHaveArrived ? 'unknown' : 'refused', trouble };
    }
    const { status } = response;
    const body = parseJson(response.text);
    const error = errorBody.safeParse(body).data?.error;
    const detail = quotable(error ?? '', [token]);
    const reason = `${host} answered ${status}${detail && ` (${detail})`}.`;
    const trouble = troubleOf(response, reason, clock.now());
    const allowance = allowanceOf(response.headers, clock.now());
    return { status, body, fate: fateOf(status, error !== undefined), trouble, allowance };
  };

function fateOf(status: number, isFromApplication: boolean): Reply['fate'] {
  if (status >= 300 && status < 500 && status !== 408) return 'refused';
  return isFromApplication && (status === 500 || status === 503) ? 'failed' : 'unknown';
}

const resetOf = (headers: Headers, now: Instant) =>
  ifToCome(Date.parse(headers.get('x-ratelimit-reset') ?? ''), now);

function allowanceOf(headers: Headers, now: Instant): Reply['allowance'] {
  const left = Number.parseInt(headers.get('x-ratelimit-remaining') ?? '', 10);
  const resetAt = resetOf(headers, now);
  return resetAt && left >= 0 ? { left, resetAt } : undefined;
}

function troubleOf({ status, headers }: HttpReply, reason: string, now: Instant): Unavailable {
  const asked = retryAfter(headers, now);
  if (status === 429)
    return unavailable('destination_down', reason, asked ?? resetOf(headers, now) ?? now + MINUTE);
  if (status === 401 || status === 403) return unavailable('login_failed', `${reason} ${TOKEN_ADVICE}`);
  if (isSuccess(status)) return unavailable('destination_down', `${reason} Its answer could not be read.`);
  const advice = status < 400 ? ' Give the address that the server itself uses as "service".' : '';
  return unavailable('destination_down', reason + advice, asked);
}

/** The body of a success. Anything else is thrown as a `Setback`. */
export function bodyOf<T>({ status = 0, body, trouble }: Reply, schema: z.ZodType<T>): T {
  const { data } = schema.safeParse(body);
  if (!isSuccess(status) || data === undefined) throw new Setback(trouble);
  return data;
}

/** Mastodon says 422 of content that it will not take, and GoToSocial 400. */
export const isInvalid = ({ status }: Reply): boolean => status === 400 || status === 413 || status === 422;

/** Servers differ in what they leave out, so a part that cannot be read counts as absent. */
export const lenient = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

import { type Instant, SECOND } from '../domain/time.ts';

/** A reason is stored in the trail, and a server can say anything at any length. */
const MAX_QUOTED = 300;

export const isSuccess = (status: number): boolean => status >= 200 && status < 300;

/** Gives nothing for text that is absent, or is not JSON. */
export function parseJson(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return undefined;
  }
}

/** A server's own words, fit to be stored: on one line, short, and without the secrets that it was sent. */
export function quotable(words: string, secrets: unknown[]): string {
  let text = words;
  for (const secret of secrets) {
    if (typeof secret === 'string' && secret) text = text.replaceAll(secret, '[hidden]');
  }
  return text.replace(/\s+/g, ' ').trim().slice(0, MAX_QUOTED);
}

/** A time that has passed, or that no date can hold, would be worse than the caller's own backoff. */
export const ifToCome = (time: number, now: Instant): Instant | undefined =>
  new Date(time).getTime() > now ? time : undefined;

export function retryAfter(headers: Headers, now: Instant): Instant | undefined {
  const after = headers.get('retry-after') ?? '';
  return ifToCome(/^\d+$/.test(after) ? now + Number(after) * SECOND : Date.parse(after), now);
}

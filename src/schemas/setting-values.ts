import * as z from 'zod';
import { nearest } from '../domain/text/spelling.ts';
import { parseDuration } from '../domain/time.ts';
import { isSecure } from '../net/secure-address.ts';

/** Refuses a setting that it does not know, and guesses which one was meant. */
export function section<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = Object.keys(shape);
  const unknown = (key: string) => {
    const meant = nearest(key, known);
    return `"${key}" is not a setting. ${meant ? `Did you mean "${meant}"?` : `Use one of: ${known.join(', ')}.`}`;
  };
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map(unknown).join(' ')
        : `expected settings under it, from: ${known.join(', ')}.`,
  });
}

/** A string that `parse` must understand. */
export const parsed = <T>(parse: (text: string) => T | undefined, expected: string) =>
  z.unknown().transform((value, context) => {
    const result = typeof value === 'string' ? parse(value) : undefined;
    if (result !== undefined) return result;
    const found = value === undefined || value === null ? 'it is missing' : `found ${JSON.stringify(value)}`;
    context.addIssue({ code: 'custom', message: `expected ${expected}, but ${found}.` });
    return z.NEVER;
  });

export const duration = (fallback: string, min: string, max: string) =>
  parsed((text) => {
    const [value = -1, low = 0, high = 0] = [text, min, max].map(parseDuration);
    return value >= low && value <= high ? value : undefined;
  }, `a length of time from ${min} to ${max}, with its unit (s, m, h or d)`).prefault(fallback);

export const flag = (fallback: boolean) => z.boolean('expected true or false.').default(fallback);

export const count = (fallback: number, max: number) =>
  z.int(`expected a whole number from 0 to ${max}.`).min(0).max(max).default(fallback);

function secureAddress(text: string): string | undefined {
  const url = URL.parse(text);
  return url && isSecure(url.href) && !url.username && !url.password ? url.href : undefined;
}

const SECURE_ADDRESS = 'an https:// address (plain http works only on loopback)';

export const secureService = parsed((text) => secureAddress(text)?.replace(/\/$/, ''), SECURE_ADDRESS);

export const serviceAddress = (fallback: string) => secureService.prefault(fallback);

/** Never echoed, since it may hold a secret. What stands in for one is left as it is. */
export const webhookAddress = (isStandIn: (text: string) => boolean) =>
  z
    .string(`expected ${SECURE_ADDRESS}.`)
    .transform((text) => (isStandIn(text) ? text : secureAddress(text)))
    .pipe(z.string(`expected ${SECURE_ADDRESS}, with no user name or password.`));

/** Never echoed, since the likeliest mistake is to put the secret itself here. A token can look like a name. */
export const variable = (fallback: string, noun: string) =>
  z
    .string(`expected the name of an environment variable, not the ${noun} itself.`)
    .regex(/^(?!gh[oprsu]_|github_pat_|whsec_)[A-Za-z_]\w*$/)
    .default(fallback);

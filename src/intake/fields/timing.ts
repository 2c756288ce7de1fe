import * as z from 'zod';
import type { Timing } from '../../domain/items/timing.ts';
import type { Finding } from '../../domain/problems/finding.ts';
import { endOfDay } from '../../domain/schedule/local-time.ts';
import { DAY, parseDuration, rfc3339, SECOND } from '../../domain/time.ts';
import { readTime, type TimeContext } from '../read-time.ts';
import { repeatSchema } from '../repeat.ts';
import { nested, optional, timeSchema } from './common.ts';

const A_REST = 'must be a length of time with its unit, such as "30d" or "12h".';
const A_COUNT = 'must be a whole number, from 1.';

function isRest(text: string): boolean {
  const length = parseDuration(text) ?? 0;
  return length >= SECOND && length <= 36_500 * DAY;
}

const terms = nested({
  after: optional(z.string(A_REST).trim().toLowerCase().refine(isRest, A_REST)).describe(
    'Its rest, as in "30d".',
  ),
  until: timeSchema,
  times: optional(
    z.preprocess(
      (value) => (typeof value === 'string' ? Number(value) : value),
      z.int(A_COUNT).min(1, A_COUNT),
    ),
  ).describe('It counts the first.'),
});

/** A union would say only that neither form fits, so the complaints about terms are passed on. */
const evergreenSchema = z.preprocess(
  (value, context) => {
    if (typeof value === 'boolean') return value;
    const { data, error } = terms.safeParse(
      /^(string|number)$/.test(typeof value) ? { after: value } : value,
    );
    for (const { path, message } of error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
    return data ?? false;
  },
  z.union([z.boolean(), terms]),
);

export const timingShape = {
  expiresAt: timeSchema.describe(
    'It never goes out after this time. A date alone means the end of that day.',
  ),
  evergreen: optional(evergreenSchema).describe(
    'Once it has gone out it rests, and then returns in a slot that nothing fresh wants.',
  ),
  repeat: optional(repeatSchema).describe(
    'With "at" as the first: daily, weekly, monthly, yearly, or an RFC 5545 rule such as FREQ=WEEKLY;BYDAY=FR;COUNT=5.',
  ),
};

/** Gives each time its zone. One that cannot be read is left out, so that no gate has to make sense of it. */
export function readTiming(
  { expiresAt, evergreen }: z.output<z.ZodObject<typeof timingShape>>,
  context: TimeContext,
  complaints: Finding[],
) {
  function readEnd(field: string, text: string | undefined): string | undefined {
    const end = readTime(field, text, context, complaints);
    return end && rfc3339(end.hasTime ? end.at : endOfDay(end.at, context.timezone) + 1 - SECOND);
  }
  return {
    expiresAt: readEnd('expiresAt', expiresAt),
    evergreen:
      typeof evergreen === 'object'
        ? { ...evergreen, until: readEnd('evergreen.until', evergreen.until) }
        : evergreen || undefined,
  } satisfies Timing;
}

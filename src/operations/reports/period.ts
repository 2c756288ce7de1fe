import { Temporal } from 'temporal-polyfill';
import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { endOfDay, localDate, parseTime } from '../../domain/schedule/local-time.ts';
import { type Instant, parseDuration } from '../../domain/time.ts';

export const periodShape = {
  since: z
    .string()
    .optional()
    .describe("From this date or time in the channel's zone, or from an age such as 7d."),
  until: z.string().optional().describe('Up to this time, or to the end of this date.'),
};

type Period = z.output<z.ZodObject<typeof periodShape>>;

/** With neither end given, the period starts `fallback` ago and has no end. */
export function readPeriod({ since, until }: Period, fallback: number, { timezone }: Channel, now: Instant) {
  const read = (name: string, text: string) => {
    const age = parseDuration(text);
    const time =
      age === undefined ? parseTime(text, timezone) : { at: Math.max(0, now - age), hasTime: true };
    if (time) return time.hasTime || name === 'since' ? time.at : endOfDay(time.at, timezone);
    throw new Failure(
      'usage',
      `"${name}" is not a time: "${text}". Write it as 2027-01-05, 2027-01-05T09:00 or 7d.`,
    );
  };
  if (since === undefined && until === undefined) return { since: now - fallback, until: undefined };
  return {
    since: since === undefined ? undefined : read('since', since),
    until: until === undefined ? undefined : read('until', until),
  };
}

/** Whole days on the channel's calendar, of which today is the last. */
export function lastDays(days: number, { timezone }: Channel, now: Instant) {
  const first = Temporal.PlainDate.from(localDate(now, timezone)).subtract({ days: days - 1 });
  return { since: first.toZonedDateTime(timezone).epochMilliseconds, until: endOfDay(now, timezone) };
}

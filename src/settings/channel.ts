import * as z from 'zod';
import { KINDS, kindOf } from '../destinations/index.ts';
import type { Kind } from '../destinations/kind.ts';
import { isTimeZone } from '../domain/schedule/local-time.ts';
import { oneOf } from '../domain/text/one-of.ts';
import { languagesSchema } from '../intake/fields/post.ts';
import { count, duration, flag, parsed, section } from '../schemas/setting-values.ts';
import { cadenceSchema } from './cadence.ts';

// A slot's id adds 17 characters and a restart a few more, and a schedule's name may have 64.
export const CHANNEL_NAME = /^[A-Za-z0-9][\w-]{0,39}$/;

const destination = z.discriminatedUnion(
  'type',
  [...KINDS.values()].map(({ settings }) => settings) as [Kind['settings']],
  `expected a destination whose "type" is ${oneOf([...KINDS.keys()])}.`,
);

export const channelSchema = section({
  timezone: parsed(
    (name) => (isTimeZone(name) ? name : undefined),
    'an IANA time zone such as Europe/London or Asia/Tokyo',
  ),
  slots: cadenceSchema,
  destination,
  formerly: z
    .preprocess(
      (names) => [names ?? []].flat(),
      z.array(z.coerce.string().regex(CHANNEL_NAME, "expected the channel's old name, or a list of them.")),
    )
    .default([]),
  // The limits keep a slot's whole run inside the state machine's timeout.
  lead: duration('2m', '0s', '12h'),
  grace: duration('15m', '1s', '24h'),
  maxSubstitutes: count(3, 100),
  freshness: duration('72h', '1s', '36500d'),
  freshnessMargin: duration('0h', '0s', '36500d'),
  siblingWindow: duration('90d', '0s', '36500d'),
  duplicateWindow: duration('180d', '0s', '36500d'),
  evergreenAfter: duration('90d', '1s', '36500d'),
  postNowPerDay: count(3, 1000),
  plannedFor: z.enum(['keep', 'label', 'pin'], 'expected "keep", "label" or "pin".').default('keep'),
  approval: flag(false),
  langs: languagesSchema,
  cards: flag(true),
}).transform(({ langs, cards, destination, ...rest }) => {
  const { rules } = kindOf(destination);
  const defaults = {
    ...(rules.fields.langs === 'sends' && { langs }),
    ...(rules.fields.card === 'sends' && { cards }),
  };
  return { ...rest, destination: { ...destination, ...defaults }, rules };
});

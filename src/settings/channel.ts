import * as z from 'zod';
import { parseCadenceTime } from '../domain/schedule/cadence.ts';
import { isTimeZone } from '../domain/schedule/local-time.ts';
import { languagesSchema } from '../intake/post-fields.ts';
import {
  count,
  duration,
  flag,
  parsed,
  section,
  serviceAddress,
  variable,
  webhookAddress,
} from '../schemas/setting-values.ts';

function folderInRepository(text: string): string | undefined {
  const parts = text.split('/').filter((part) => part !== '' && part !== '.');
  return parts.some((part) => /^(\.\.|\.git)$|\\/.test(part)) ? undefined : parts.join('/');
}

const destination = z.discriminatedUnion(
  'type',
  [
    section({
      type: z.literal('bluesky'),
      handle: parsed(
        (text) => /^@?([a-z0-9-]+(?:\.[a-z0-9-]+)+)$/.exec(text.trim().toLowerCase())?.[1],
        'a handle such as me.bsky.social',
      ),
      service: serviceAddress('https://bsky.social'),
      passwordEnv: variable('BLUESKY_PASSWORD', 'password'),
    }),
    section({ type: z.literal('folder'), path: z.string('expected the path of a folder.').min(1) }),
    section({
      type: z.literal('github'),
      repo: z.string('expected a repository as owner/name.').regex(/^[\w-]+\/(?!\.+$|.*\.git$)[\w.-]+$/),
      branch: z
        .string('expected the name of a branch, in quotes if it is a number.')
        .regex(/^\S+$/)
        .optional(),
      path: parsed(folderInRepository, 'a folder inside the repository, such as site/posts').prefault(''),
      service: serviceAddress('https://api.github.com'),
      tokenEnv: variable('GITHUB_TOKEN', 'token'),
    }),
    section({
      type: z.literal('webhook'),
      url: webhookAddress,
      secretEnv: variable('WEBHOOK_SECRET', 'secret'),
    }),
  ],
  'expected a destination whose "type" is bluesky, folder, github or webhook.',
);

export const channelSchema = section({
  timezone: parsed(
    (name) => (isTimeZone(name) ? name : undefined),
    'an IANA time zone such as Europe/London or Asia/Tokyo',
  ),
  slots: z.array(
    parsed(parseCadenceTime, 'a 24-hour time such as "07:30", "mon-fri 18:00" or "sat,sun 21:30"'),
    'expected a list of times such as ["09:00", "mon-fri 18:00"], or [] for one-off slots only.',
  ),
  destination,
  // The limits keep a slot's whole run inside the state machine's timeout.
  lead: duration('2m', '0s', '12h'),
  grace: duration('15m', '1s', '24h'),
  maxSubstitutes: count(3, 100),
  freshness: duration('72h', '1s', '36500d'),
  freshnessMargin: duration('0h', '0s', '36500d'),
  siblingWindow: duration('90d', '0s', '36500d'),
  postNowPerDay: count(3, 1000),
  plannedFor: z.enum(['label', 'pin'], 'expected "label" or "pin".').default('label'),
  approval: flag(false),
  langs: languagesSchema,
  cards: flag(true),
}).transform(({ langs, cards, destination, ...rest }) => ({
  ...rest,
  destination: destination.type === 'bluesky' ? { ...destination, langs, cards } : destination,
}));

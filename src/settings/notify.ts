import * as z from 'zod';
import { NOTICE_KINDS } from '../domain/notices/notice.ts';
import type { NotifierTarget } from '../domain/notices/notifier.ts';
import { section, serviceAddress, variable } from '../schemas/setting-values.ts';

const subscription = {
  name: z
    .string('expected up to 40 letters, digits, hyphens and underscores.')
    .regex(/^[\w-]{1,40}$/)
    .optional(),
  kinds: z
    .array(
      z.enum(NOTICE_KINDS, `expected one of: ${NOTICE_KINDS.join(', ')}.`),
      'expected a list of kinds of warning.',
    )
    .min(1)
    .optional(),
};

const hook = <Type extends string>(type: Type, env: string) =>
  section({ type: z.literal(type), urlEnv: variable(env, 'address'), ...subscription });

const notifier = z
  .discriminatedUnion(
    'type',
    [
      hook('slack', 'SLACK_WEBHOOK_URL'),
      hook('discord', 'DISCORD_WEBHOOK_URL'),
      hook('ntfy', 'NTFY_URL'),
      hook('webhook', 'NOTIFY_WEBHOOK_URL'),
      section({
        type: z.literal('telegram'),
        chat: z.coerce
          .string('expected the number of a chat, or "@name" for a public channel.')
          .regex(/^(-?\d+|@\w+)$/),
        service: serviceAddress('https://api.telegram.org'),
        tokenEnv: variable('TELEGRAM_BOT_TOKEN', 'token'),
        ...subscription,
      }),
    ],
    'expected a notifier whose "type" is slack, discord, ntfy, webhook or telegram.',
  )
  .transform((target): NotifierTarget => ({ ...target, name: target.name ?? target.type }));

/** Each gets its copy of a notice in the commit of the cause, which has room for only so many writes. */
const MOST_NOTIFIERS = 5;

export const notifySchema = z
  .array(notifier, `expected a list of up to ${MOST_NOTIFIERS} notifiers, such as [{ type: slack }].`)
  .max(MOST_NOTIFIERS)
  .refine(
    (list) => new Set(list.map(({ name }) => name)).size === list.length,
    'two notifiers have one name. Give each a "name" of its own.',
  )
  .default([]);

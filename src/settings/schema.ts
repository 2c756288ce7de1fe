import * as z from 'zod';
import type { Channel } from '../domain/schedule/channel.ts';
import { flag, section, serviceAddress } from '../schemas/setting-values.ts';
import { CANARY, CANARY_SETTINGS } from './canary.ts';
import { CHANNEL_NAME, channelSchema } from './channel.ts';
import { feedsSchema, withChannels } from './feeds.ts';
import { checkFormerNames } from './formerly.ts';
import { notifySchema } from './notify.ts';

const aliases = z
  .record(
    z.string(),
    z
      .array(z.coerce.string(), 'expected a list of aliases, which may be empty.')
      .nullable()
      .transform((list) => list ?? []),
    'expected names, each with a list of aliases.',
  )
  .default({});

export const DEFAULT_STACK = 'Slotline';

export const settingsSchema = section({
  channels: z
    .record(z.string().regex(CHANNEL_NAME), channelSchema, {
      error: ({ code }) =>
        code === 'invalid_key'
          ? "a channel's name is up to 40 letters, digits, hyphens and underscores."
          : 'expected at least one named channel.',
    })
    .transform(
      (channels) =>
        new Map(Object.entries(channels).map(([name, rest]): [string, Channel] => [name, { name, ...rest }])),
    )
    .refine((channels) => channels.size > 0, 'expected at least one named channel.')
    .refine((channels) => !channels.has(CANARY), {
      path: [CANARY],
      error: '`slotline doctor` uses this name. Choose another.',
    })
    .superRefine(checkFormerNames),
  feeds: feedsSchema,
  notify: notifySchema,
  topics: section({ subjects: aliases, platforms: aliases }).prefault({}),
  network: section({
    allowHosts: z
      .array(z.string('expected a host name or address.'), 'expected a list of hosts.')
      .default([]),
  }).prefault({}),
  aws: section({
    stackName: z
      .string('expected up to 40 letters, digits and hyphens, starting with a letter.')
      .regex(/^[A-Za-z][A-Za-z0-9-]{0,39}$/)
      .default(DEFAULT_STACK),
    region: z
      .string('expected a region such as eu-west-2.')
      .regex(/^[a-z]+(-[a-z]+)+-\d+$/)
      .optional(),
    console: flag(false),
    email: z.email('expected the address that alarms should go to.').optional(),
  }).prefault({}),
  services: section({
    hnAlgolia: serviceAddress('https://hn.algolia.com'),
    fxtwitter: serviceAddress('https://api.fxtwitter.com'),
  }).prefault({}),
}).transform((settings, context) => {
  // A destination may have to find its server, and is told which private hosts that may be.
  const { allowHosts } = settings.network;
  if (allowHosts.length > 0)
    for (const { destination } of settings.channels.values()) destination.allowHosts = allowHosts;
  return { ...settings, feeds: withChannels(settings.feeds, settings.channels, context) };
});

export type Settings = z.output<typeof settingsSchema>;

/** Which stack the settings mean. With no region, the AWS SDK's own applies. */
export type StackAddress = Pick<Settings['aws'], 'stackName' | 'region'>;

/** A channel's rows outlive its settings, so one that was removed gets a stand-in that sends nothing. */
export const channelNamed = (settings: Settings, name: string): Channel =>
  settings.channels.get(name) ?? (name === CANARY ? canary() : standIn(name));

const canary = (): Channel => ({ ...channelSchema.parse(CANARY_SETTINGS), name: CANARY });

const standIn = (name: string): Channel => ({
  ...channelSchema.parse({ timezone: 'UTC', slots: [], destination: { type: 'folder', path: name } }),
  name,
  removed: true,
});

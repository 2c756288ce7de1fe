import * as z from 'zod';
import type { Credential, Target } from '../../domain/schedule/channel.ts';
import { parsed, section, secureService, variable } from '../../schemas/setting-values.ts';

export const settings = section({
  type: z.literal('bluesky'),
  handle: parsed(
    // Bluesky's app puts invisible direction marks around a handle, and they are copied with it.
    (text) =>
      /^@?([a-z0-9-]+(?:\.[a-z0-9-]+)+)$/.exec(
        text
          .replace(/\p{Cf}/gu, '')
          .trim()
          .toLowerCase(),
      )?.[1],
    'a handle such as me.bsky.social',
  ),
  // Without it, the account's server is found from its handle, by asking the next two.
  service: secureService.optional(),
  resolver: secureService.optional(),
  directory: secureService.optional(),
  videoService: z
    .union([z.literal(false), secureService], 'expected false, or the https address of a video service.')
    .optional(),
  appView: z
    .union([z.literal(false), secureService], 'expected false, or the https address of an AppView.')
    .optional(),
  passwordEnv: variable('BLUESKY_PASSWORD', 'password'),
});

export type BlueskyTarget = z.output<typeof settings> & Target;

export const placeOf = ({ handle }: BlueskyTarget): string => `@${handle}`;

export const credentialOf = (target: BlueskyTarget): Credential => ({
  name: target.handle,
  env: target.passwordEnv,
  noun: 'password',
  wanted: 'an app password',
  owner: placeOf(target),
});

import * as z from 'zod';
import type { Credential, Target } from '../../domain/schedule/channel.ts';
import { parsed, section, serviceAddress, variable } from '../../schemas/setting-values.ts';

export const settings = section({
  type: z.literal('bluesky'),
  handle: parsed(
    (text) => /^@?([a-z0-9-]+(?:\.[a-z0-9-]+)+)$/.exec(text.trim().toLowerCase())?.[1],
    'a handle such as me.bsky.social',
  ),
  service: serviceAddress('https://bsky.social'),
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

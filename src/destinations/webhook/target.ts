import * as z from 'zod';
import type { Credential } from '../../domain/schedule/channel.ts';
import { section, variable } from '../../schemas/setting-values.ts';
import { articleSettings } from '../articles/naming.ts';
import { addressOrStandIn, publicPartsOf } from './address.ts';

export const settings = section({
  type: z.literal('webhook'),
  url: addressOrStandIn,
  secretEnv: variable('WEBHOOK_SECRET', 'secret'),
  ...articleSettings,
});

export type WebhookTarget = z.output<typeof settings>;

/** The address may hold a secret, so a checksum stands in for it. */
export function placeOf({ url }: WebhookTarget): string {
  const { checksum, host } = publicPartsOf(url);
  return `the webhook ${checksum.slice(0, 8)}${host ? ` at ${host}` : ''}`;
}

export const credentialOf = (target: WebhookTarget): Credential => ({
  name: `webhook/${publicPartsOf(target.url).checksum}`,
  env: target.secretEnv,
  noun: 'secret',
  wanted: 'a signing secret',
  owner: placeOf(target),
});

import * as z from 'zod';
import { checksumOf } from '../../domain/checksum.ts';
import type { Credential } from '../../domain/schedule/channel.ts';
import { section, variable, webhookAddress } from '../../schemas/setting-values.ts';
import { articleSettings } from '../articles/naming.ts';

export const settings = section({
  type: z.literal('webhook'),
  url: webhookAddress,
  secretEnv: variable('WEBHOOK_SECRET', 'secret'),
  ...articleSettings,
});

export type WebhookTarget = z.output<typeof settings>;

/** The address may hold a secret, so a checksum stands in for it. */
export function placeOf({ url }: WebhookTarget): string {
  const { host, origin } = new URL(url);
  // Where the address is only a host, any secret is in the host.
  const at = url === `${origin}/` ? '' : ` at ${host}`;
  return `the webhook ${checksumOf(url).slice(0, 8)}${at}`;
}

export const credentialOf = (target: WebhookTarget): Credential => ({
  name: `webhook/${checksumOf(target.url)}`,
  env: target.secretEnv,
  noun: 'secret',
  wanted: 'a signing secret',
  owner: placeOf(target),
});

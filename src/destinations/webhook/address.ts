import { checksumOf } from '../../domain/checksum.ts';
import { webhookAddress } from '../../schemas/setting-values.ts';

// An address may hold a secret. So a deployment carries `withheld:<checksum>@<host>` in its place, which says only what
// is shown of any address, and the address itself is kept with the other secrets.

const STAND_IN = /^withheld:(?<checksum>[\da-f]{24})(?:@(?<host>[^\s/]+))?$/;

export const isStandIn = (url: string): boolean => STAND_IN.test(url);

export const addressOrStandIn = webhookAddress(isStandIn);

/** What may be shown of an address. Its stand-in gives the same. */
export function publicPartsOf(url: string): { checksum: string; host?: string } {
  const { checksum, host } = STAND_IN.exec(url)?.groups ?? {};
  if (checksum) return { checksum, host };
  const whole = new URL(url);
  // Where the address is only a host, any secret is in the host.
  return { checksum: checksumOf(url), host: url === `${whole.origin}/` ? undefined : whole.host };
}

export function standInFor(url: string): string {
  const { checksum, host } = publicPartsOf(url);
  return `withheld:${checksum}${host ? `@${host}` : ''}`;
}

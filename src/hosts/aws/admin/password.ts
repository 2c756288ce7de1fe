import { addressSecret, deployedAddress } from '../../../domain/feeds/address.ts';
import type { Feed } from '../../../domain/feeds/feed.ts';
import type { Target } from '../../../domain/schedule/channel.ts';
import { withheldFrom } from '../../../settings/withheld.ts';
import { passwordParameter } from '../parameter-names.ts';
import { putSecureString } from '../secrets.ts';
import type { Stack } from './stack.ts';

/** Gives the name of the parameter. */
export async function storePassword(
  { clients, outputs }: Stack,
  name: string,
  password: string,
): Promise<string> {
  const parameter = passwordParameter(outputs.SecretsPrefix, name);
  await putSecureString(clients.ssm, parameter, password);
  return parameter;
}

/** Stores what a deployment leaves out of these destinations' settings. */
export async function storeWithheld(stack: Stack, targets: Target[]): Promise<void> {
  for (const [name, value] of withheldFrom(targets)) await storePassword(stack, name, value);
}

/** Stores the addresses that a deployment leaves out of these feeds. */
export async function storeFeedAddresses(stack: Stack, feeds: Feed[]): Promise<void> {
  for (const { url } of feeds)
    if (deployedAddress(url) !== url) await storePassword(stack, addressSecret(url), url);
}

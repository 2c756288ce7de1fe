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

import {
  GetParameterCommand,
  ParameterNotFound,
  PutParameterCommand,
  type SSMClient,
} from '@aws-sdk/client-ssm';
import { messageOf } from '../../domain/errors.ts';
import type { Secrets } from '../../domain/ports.ts';
import { failedTo, tolerate } from './outside.ts';
import { passwordParameter, stateParameter } from './parameter-names.ts';

export async function putSecureString(ssm: SSMClient, Name: string, Value: string): Promise<void> {
  try {
    await ssm.send(new PutParameterCommand({ Name, Value, Type: 'SecureString', Overwrite: true }));
  } catch (error) {
    // A validation error quotes the value that it refuses. The name is kept, since advice is chosen by it.
    const clean = new Error(messageOf(error).replaceAll(Value, '(withheld)'));
    if (error instanceof Error) clean.name = error.name;
    failedTo(`write the parameter ${Name}`)(clean);
  }
}

/** Nothing is cached: another function may have rotated a login, and a new password must count at once. */
export function ssmSecrets(ssm: SSMClient, prefix: string): Secrets {
  async function get(Name: string): Promise<string | undefined> {
    const reply = await ssm
      .send(new GetParameterCommand({ Name, WithDecryption: true }))
      .catch(tolerate(ParameterNotFound))
      .catch(failedTo(`read the parameter ${Name}`));
    return reply?.Parameter?.Value;
  }

  const credential: Secrets['credential'] = async ({ name, noun, wanted, owner, login }) => {
    const parameter = passwordParameter(prefix, name);
    const found = await get(parameter);
    if (found) return { found };
    const command = login ? `slotline login ${login}` : 'slotline login';
    return {
      missing: `There is no ${noun} for ${owner}. Run \`${command}\`, which stores ${wanted} as the SecureString ${parameter}.`,
    };
  };

  return {
    credential,
    read: (name) => get(stateParameter(prefix, name)),
    write: (name, value) => putSecureString(ssm, stateParameter(prefix, name), value),
  };
}

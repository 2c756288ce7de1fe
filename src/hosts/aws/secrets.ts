import {
  GetParameterCommand,
  ParameterNotFound,
  PutParameterCommand,
  type SSMClient,
} from '@aws-sdk/client-ssm';
import { messageOf } from '../../domain/errors.ts';
import type { Clock, Secrets } from '../../domain/ports.ts';
import { systemClock } from '../../runtime/clock.ts';
import { failedTo, tolerate } from './outside.ts';
import { passwordParameter, stateParameter } from './parameter-names.ts';
import { inTurn, isThrottled } from './parameter-quota.ts';

interface Waiting {
  clock?: Clock;
  /** Takes a write that is waiting out the throttling, so that its caller, who may be about to send, need not. */
  finishLater?(write: Promise<void>): void;
}

export async function putSecureString(
  ssm: SSMClient,
  Name: string,
  Value: string,
  { clock = systemClock, finishLater }: Waiting = {},
): Promise<void> {
  const put = async () =>
    void (await ssm.send(new PutParameterCommand({ Name, Value, Type: 'SecureString', Overwrite: true })));
  function fail(error: unknown): never {
    // A validation error quotes the value that it refuses. The name is kept, since advice is chosen by it.
    const clean = new Error(messageOf(error).replaceAll(Value, '(withheld)'));
    if (error instanceof Error) clean.name = error.name;
    return failedTo(`write the parameter ${Name}`)(clean);
  }
  await put().catch((error: unknown) => {
    if (!isThrottled(error)) fail(error);
    const write = inTurn(clock, put).catch(fail);
    return finishLater ? finishLater(write) : write;
  });
}

/** Nothing is cached: another function may have rotated a login, and a new password must count at once. */
export function ssmSecrets(ssm: SSMClient, prefix: string, waiting: Waiting = {}): Secrets {
  async function get(Name: string): Promise<string | undefined> {
    const request = () => ssm.send(new GetParameterCommand({ Name, WithDecryption: true }));
    const reply = await inTurn(waiting.clock ?? systemClock, request)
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
    write: (name, value) => putSecureString(ssm, stateParameter(prefix, name), value, waiting),
  };
}

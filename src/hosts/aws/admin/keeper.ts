import { InvokeCommand, LambdaClient } from '@aws-sdk/client-lambda';
import * as z from 'zod';
import { Failure } from '../../../domain/errors.ts';
import { MINUTE } from '../../../domain/time.ts';
import { parseJson } from '../../../net/reply.ts';
import { clientConfig } from '../clients.ts';
import { failedTo } from '../outside.ts';
import type { Stack } from './stack.ts';

/** Longer than the function may run. */
const TIMEOUT = 6 * MINUTE;

const keeperReply = z
  .object({ failed: z.array(z.string()).default([]), errorMessage: z.string().optional() })
  .catch({ failed: [] });

export const keeperLog = ({ outputs }: Stack): string =>
  `Read the log of the function ${outputs.KeeperFunction}.`;

const invoke = ({ config }: Stack, FunctionName: string) =>
  new LambdaClient({ ...config, ...clientConfig({ timeout: TIMEOUT }) }).send(
    new InvokeCommand({ FunctionName }),
  );

/** Has the stack read the feeds that are due, if it has any, and waits for that. */
export async function invokeFeeds(stack: Stack): Promise<void> {
  const name = stack.outputs.FeedsFunction;
  if (
    name &&
    (await invoke(stack, name).catch(failedTo('invoke the function that reads feeds'))).FunctionError
  )
    throw new Failure('outside', `The feeds could not be read. Read the log of the function ${name}.`);
}

/** Has the keeper make a round now, and waits for it. */
export async function invokeKeeper(stack: Stack): Promise<void> {
  const { FunctionError, Payload } = await invoke(stack, stack.outputs.KeeperFunction).catch(
    failedTo('invoke the keeper'),
  );
  const { failed, errorMessage } = keeperReply.parse(parseJson(Payload?.transformToString()));
  if (!FunctionError && failed.length === 0) return;
  const how = FunctionError ? `(${errorMessage ?? FunctionError})` : `on ${failed.join(', ')}`;
  throw new Failure('outside', `The keeper failed ${how}, and will try again by itself. ${keeperLog(stack)}`);
}

import { type Stack as Described, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import { Failure } from '../../../domain/errors.ts';
import type { Clock } from '../../../domain/ports.ts';
import { type Settings, settingsSchema } from '../../../settings/schema.ts';
import { dynamoStore } from '../../../store/engine/dynamodb.ts';
import type { Store } from '../../../store/engine/port.ts';
import { isDeploymentOutdated, readDeployedSettings } from '../../../store/rows/heartbeat.ts';
import { parseOutputs, type StackOutputs } from '../deployment.ts';
import { failedTo } from '../outside.ts';
import type { Account } from './account.ts';

export interface Stack extends Account {
  name: string;
  /** The id of the account that it is in. */
  account: string;
  /** CloudFormation's, such as `UPDATE_COMPLETE`. */
  status: string;
  outputs: StackOutputs;
}

export async function describeStack({ clients, region }: Account, name: string) {
  const reply = await clients.cloudFormation
    .send(new DescribeStacksCommand({ StackName: name }))
    .catch((error: unknown) =>
      isNoSuchStack(error) ? undefined : failedTo(`look up the stack ${name} in ${region}`)(error),
    );
  return reply?.Stacks?.find(({ StackStatus }) => StackStatus !== 'DELETE_COMPLETE');
}

export const outputsOf = ({ Outputs = [] }: Described): Record<string, string | undefined> =>
  Object.fromEntries(Outputs.map(({ OutputKey, OutputValue }) => [OutputKey, OutputValue]));

export async function findStack(account: Account, name: string): Promise<Stack> {
  const place = `${name} in ${account.region}`;
  const found = await describeStack(account, name);
  if (!found) {
    throw new Failure(
      'outside',
      `There is no stack called ${place}. Run \`slotline deploy\`, or check the profile, the region and aws.stackName.`,
    );
  }
  const { StackStatus: status = 'UNKNOWN', Outputs = [] } = found;
  if (Outputs.length === 0) {
    const advice = 'Wait for a deployment that is under way, or run `slotline deploy`.';
    throw new Failure('outside', `The stack ${place} is ${status}, and has no outputs. ${advice}`);
  }
  const outputs = parseOutputs(outputsOf(found));
  return { ...account, account: outputs.StateMachineArn.split(':')[4] ?? '', name, status, outputs };
}

/** CloudFormation has no error of its own for this. */
const isNoSuchStack = (error: unknown): boolean =>
  error instanceof Error && error.name === 'ValidationError' && error.message.includes('does not exist');

/** The settings that the stack's functions run on. */
export async function deployedSettings({ name, clients, outputs }: Stack, clock: Clock): Promise<Settings> {
  const tables = { slots: outputs.SlotTable, queue: outputs.QueueTable };
  const source = await readDeployedSettings(dynamoStore({ client: clients.dynamodb, tables, clock }));
  if (source === undefined) {
    throw new Failure(
      'outside',
      `The keeper of ${name} has not stored its settings yet. Wait a minute, or run \`slotline deploy\`.`,
    );
  }
  const { data } = settingsSchema.safeParse(source);
  if (data) return data;
  throw new Failure(
    'usage',
    `This version of Slotline cannot read the settings of ${name}. Use the version that deployed it, or deploy again.`,
  );
}

/** The store, for a command that may be newer than the stack: a row that its functions refused would stop their slots. */
export function writableOnceDeployed(store: Store, { name }: Stack): Store {
  let isDeployed = false;
  return {
    ...store,
    async commit(id, writes) {
      isDeployed ||= !(await isDeploymentOutdated(store));
      if (isDeployed) return store.commit(id, writes);
      throw new Failure(
        'usage',
        `The stack ${name} runs an earlier Slotline, which could not read what this one writes. Run \`slotline deploy\` first.`,
      );
    },
  };
}

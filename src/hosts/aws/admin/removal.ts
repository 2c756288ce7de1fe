import { DeleteStackCommand, DescribeStackResourcesCommand } from '@aws-sdk/client-cloudformation';
import {
  DeleteTableCommand,
  DescribeTableCommand,
  ResourceInUseException,
  ResourceNotFoundException,
  UpdateTableCommand,
} from '@aws-sdk/client-dynamodb';
import {
  DeleteBucketCommand,
  DeleteObjectsCommand,
  NoSuchBucket,
  paginateListObjectsV2,
  S3Client,
} from '@aws-sdk/client-s3';
import { DeleteParametersCommand, paginateGetParametersByPath } from '@aws-sdk/client-ssm';
import { Failure } from '../../../domain/errors.ts';
import type { Clock } from '../../../domain/ports.ts';
import { MINUTE } from '../../../domain/time.ts';
import { failedTo, tolerate } from '../outside.ts';
import { inTurn } from '../parameter-quota.ts';
import type { Account } from './account.ts';
import { poll } from './poll.ts';
import { describeStack, type Stack } from './stack.ts';

/** What outlives a stack. */
export interface Data {
  tables: string[];
  buckets: string[];
}

export const namesOf = ({ tables, buckets }: Data): string => [...tables, ...buckets].join(', ');

/** CloudFormation takes it from here, and the schedules go with their group. */
export async function startRemoval({ clients }: Account, StackName: string): Promise<void> {
  await clients.cloudFormation
    .send(new DeleteStackCommand({ StackName }))
    .catch(failedTo(`remove the stack ${StackName}`));
}

export async function awaitRemoval(account: Account, name: string, clock: Clock): Promise<void> {
  const ending = await poll(clock, clock.now() + 30 * MINUTE, async () => {
    const found = await describeStack(account, name);
    if (!found) return 'removed';
    return found.StackStatus === 'DELETE_FAILED' ? `failed (${found.StackStatusReason})` : undefined;
  });
  if (ending === 'removed') return;
  const advice = "Read the stack's events in the CloudFormation console.";
  throw new Failure('outside', `The removal of ${name} has ${ending ?? 'not ended'}. ${advice}`);
}

/** The names of the stack's passwords and logins. */
export async function listSecrets({ clients, outputs }: Stack): Promise<string[]> {
  const input = { Path: outputs.SecretsPrefix, Recursive: true };
  const names = [];
  try {
    for await (const { Parameters = [] } of paginateGetParametersByPath({ client: clients.ssm }, input)) {
      names.push(...Parameters.flatMap(({ Name }) => Name ?? []));
    }
  } catch (error) {
    failedTo(`list the parameters under ${input.Path}`)(error);
  }
  return names;
}

const NAMES_A_REQUEST = 10;

export async function removeSecrets(
  { clients, outputs }: Stack,
  names: string[],
  clock: Clock,
): Promise<void> {
  for (let first = 0; first < names.length; first += NAMES_A_REQUEST) {
    const Names = names.slice(first, first + NAMES_A_REQUEST);
    await inTurn(clock, () => clients.ssm.send(new DeleteParametersCommand({ Names }))).catch(
      failedTo(`delete the parameters under ${outputs.SecretsPrefix}`),
    );
  }
}

/** What is gone already is no failure, so this can be done again. */
export async function removeData(account: Account, data: Data, clock: Clock): Promise<void> {
  try {
    for (const name of data.tables) {
      await removeTable(account, name, clock).catch(tolerate(ResourceNotFoundException));
    }
    for (const name of data.buckets) await removeBucket(account, name).catch(tolerate(NoSuchBucket));
  } catch (error) {
    failedTo(`delete all of ${namesOf(data)}`)(error);
  }
}

async function removeTable({ clients: { dynamodb } }: Account, TableName: string, clock: Clock) {
  const remove = async () => {
    const { Table } = await dynamodb.send(new DescribeTableCommand({ TableName }));
    if (Table?.DeletionProtectionEnabled) {
      await dynamodb.send(new UpdateTableCommand({ TableName, DeletionProtectionEnabled: false }));
    }
    return dynamodb.send(new DeleteTableCommand({ TableName }));
  };
  // A table is in use while it is being made or changed. The last try is the one whose error is shown.
  const unlessInUse = () => remove().catch(tolerate(ResourceInUseException));
  if (!(await poll(clock, clock.now() + 2 * MINUTE, unlessInUse))) await remove();
}

async function removeBucket({ config }: Account, Bucket: string): Promise<void> {
  const client = new S3Client(config);
  for await (const { Contents = [] } of paginateListObjectsV2({ client }, { Bucket })) {
    const Objects = Contents.map(({ Key }) => ({ Key }));
    if (Objects.length > 0) await client.send(new DeleteObjectsCommand({ Bucket, Delete: { Objects } }));
  }
  await client.send(new DeleteBucketCommand({ Bucket }));
}

/** Removes a stack whose creation was rolled back, with the empty tables and bucket that the rollback left. */
export async function removeRolledBack(account: Account, StackName: string, clock: Clock): Promise<void> {
  const { StackResources = [] } = await account.clients.cloudFormation
    .send(new DescribeStackResourcesCommand({ StackName }))
    .catch(failedTo(`list what is left of the stack ${StackName}`));
  const named = (type: string) =>
    StackResources.filter(({ ResourceType }) => ResourceType === type).flatMap(
      ({ PhysicalResourceId }) => PhysicalResourceId || [],
    );
  // The stack goes last, as it alone knows their names.
  await removeData(
    account,
    { tables: named('AWS::DynamoDB::Table'), buckets: named('AWS::S3::Bucket') },
    clock,
  );
  await startRemoval(account, StackName);
  await awaitRemoval(account, StackName, clock);
}

import { CloudFormationClient } from '@aws-sdk/client-cloudformation';
import { GetParameterCommand, ParameterNotFound } from '@aws-sdk/client-ssm';
import { Failure } from '../../../domain/errors.ts';
import { SECOND } from '../../../domain/time.ts';
import { type AwsClients, awsClients, type ClientConfig, clientConfig } from '../clients.ts';
import { failedTo } from '../outside.ts';

/** A person's connection is slower than a function's, and an import's commits are large. */
const patient = clientConfig({ timeout: 20 * SECOND });

export interface Account {
  region: string;
  /** For the clients that only some commands need. */
  config: ClientConfig;
  clients: AwsClients & { cloudFormation: CloudFormationClient };
}

/** The user's account, by the SDK's usual variables and files. A `chosen` region outranks theirs. */
export async function openAccount(chosen: string | undefined): Promise<Account> {
  const cloudFormation = new CloudFormationClient({ ...patient, region: chosen });
  const region = await cloudFormation.config.region().catch((cause: unknown) => {
    const message =
      'No AWS region is set. Give aws.region in the settings, AWS_REGION, or an AWS_PROFILE that has one.';
    throw new Failure('usage', message, { cause });
  });
  // Shared, so that a role is assumed or a credential process run once, and not by each client.
  const { credentials } = cloudFormation.config;
  await credentials().catch(failedTo('find AWS credentials'));
  const config = { ...patient, region, credentials };
  return { region, config, clients: { ...awsClients(config), cloudFormation } };
}

/** Where `cdk bootstrap` records its version, under the CDK's default qualifier. */
const BOOTSTRAP_VERSION = '/cdk-bootstrap/hnb659fds/version';

export async function lacksBootstrap({ clients }: Account): Promise<boolean> {
  try {
    await clients.ssm.send(new GetParameterCommand({ Name: BOOTSTRAP_VERSION }));
    return false;
  } catch (error) {
    if (error instanceof ParameterNotFound) return true;
    // The CDK reads it through a role of its own, so a user who may not can still deploy.
    if (error instanceof Error && error.name === 'AccessDeniedException') return false;
    return failedTo('tell whether the account is ready for the CDK')(error);
  }
}

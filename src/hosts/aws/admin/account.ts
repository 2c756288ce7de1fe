import { CloudFormationClient } from '@aws-sdk/client-cloudformation';
import { GetParameterCommand, ParameterNotFound } from '@aws-sdk/client-ssm';
import { Failure } from '../../../domain/errors.ts';
import { SECOND } from '../../../domain/time.ts';
import { type AwsClients, awsClients, type ClientConfig, clientConfig } from '../clients.ts';
import { failedTo, isDenied } from '../outside.ts';

/** A person's connection is slower than a function's, and an import's commits are large. */
const patient = clientConfig({ timeout: 20 * SECOND });

export interface Account {
  region: string;
  /** For the clients that only some commands need. */
  config: ClientConfig;
  clients: AwsClients & { cloudFormation: CloudFormationClient };
}

/** The user's account, by the variables and files that AWS's tools share. A `chosen` region outranks theirs. */
export async function openAccount(chosen: string | undefined): Promise<Account> {
  // The SDK reads neither of the AWS_DEFAULT variables, though the `aws` and `cdk` commands do.
  const { AWS_REGION, AWS_DEFAULT_REGION, AWS_PROFILE, AWS_DEFAULT_PROFILE, AWS_ACCESS_KEY_ID } = process.env;
  const profile = AWS_PROFILE || (!AWS_ACCESS_KEY_ID && AWS_DEFAULT_PROFILE) || undefined;
  const named = chosen || AWS_REGION || AWS_DEFAULT_REGION || undefined;
  const cloudFormation = new CloudFormationClient({ ...patient, profile, region: named });
  const region = await cloudFormation.config.region().catch((cause: unknown) => {
    const message =
      'No AWS region is set. Give aws.region in the settings, AWS_REGION, or an AWS_PROFILE that has one.';
    throw new Failure('usage', message, { cause });
  });
  // Shared, so that a role is assumed or a credential process run once, and not by each client.
  const { credentials } = cloudFormation.config;
  await credentials().catch(failedTo('find AWS credentials'));
  const config = { ...patient, profile, region, credentials };
  return { region, config, clients: { ...awsClients(config), cloudFormation } };
}

/** The variables that make another program act as this very identity, in whatever order it would look for one. */
export async function environmentOf({ region, config, clients }: Account): Promise<NodeJS.ProcessEnv> {
  const { accessKeyId, secretAccessKey, sessionToken } = await clients.cloudFormation.config.credentials();
  return {
    AWS_REGION: region,
    AWS_ACCESS_KEY_ID: accessKeyId,
    AWS_SECRET_ACCESS_KEY: secretAccessKey,
    AWS_SESSION_TOKEN: sessionToken,
    AMAZON_SESSION_TOKEN: undefined,
    // The CDK prefers the keys to it, but a profile may also name an endpoint.
    AWS_PROFILE: config.profile,
  };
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
    if (isDenied(error)) return false;
    return failedTo('tell whether the account is ready for the CDK')(error);
  }
}

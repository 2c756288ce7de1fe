import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { SchedulerClient } from '@aws-sdk/client-scheduler';
import { SFNClient } from '@aws-sdk/client-sfn';
import { SSMClient, type SSMClientConfig } from '@aws-sdk/client-ssm';
import { SECOND } from '../../domain/time.ts';

export interface AwsClients {
  dynamodb: DynamoDBClient;
  scheduler: SchedulerClient;
  sfn: SFNClient;
  ssm: SSMClient;
}

/** Region, credentials and endpoint come from the SDK's usual places. `timeout` bounds each attempt. */
export const clientConfig = ({ timeout = 4 * SECOND } = {}) => ({
  // By default the SDK waits for ever, and `requestTimeout` alone only logs a warning. That clock stops at
  // the reply's headers, so a body that stalls is left to `socketTimeout`.
  requestHandler: { requestTimeout: timeout, throwOnRequestTimeout: true, socketTimeout: timeout },
});

export type ClientConfig = ReturnType<typeof clientConfig> &
  Pick<SSMClientConfig, 'region' | 'credentials' | 'profile'>;

export const awsClients = (config: ClientConfig = clientConfig()): AwsClients => ({
  dynamodb: new DynamoDBClient(config),
  scheduler: new SchedulerClient(config),
  sfn: new SFNClient(config),
  ssm: new SSMClient(config),
});

import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { SchedulerClient } from '@aws-sdk/client-scheduler';
import { SFNClient } from '@aws-sdk/client-sfn';
import { SSMClient } from '@aws-sdk/client-ssm';
import { parseOutputs } from '../../../src/hosts/aws/deployment.ts';
import { s3Media } from '../../../src/hosts/aws/media.ts';
import { awsRuntime } from '../../../src/hosts/aws/runtime.ts';
import { settingsSchema } from '../../../src/settings/schema.ts';

/** The runtime of a person at a terminal, who knows the stack by its outputs. */
export function userRuntime({ stack, services: { env }, clock }, settings) {
  const config = {
    endpoint: env.AWS_ENDPOINT_URL,
    region: env.AWS_REGION,
    defaultsMode: 'standard',
    credentials: { accessKeyId: 'user', secretAccessKey: 'test' },
  };
  const error = (message, cause) => {
    throw new Error(message, { cause });
  };
  return awsRuntime({
    deployment: parseOutputs(stack.outputs),
    settings: settingsSchema.parse(settings),
    observer: { transition() {}, async notify() {}, error },
    clock,
    media: s3Media(config),
    clients: {
      dynamodb: new DynamoDBClient(config),
      scheduler: new SchedulerClient(config),
      sfn: new SFNClient(config),
      ssm: new SSMClient(config),
    },
  });
}

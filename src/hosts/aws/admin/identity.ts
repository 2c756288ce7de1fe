import { GetCallerIdentityCommand, STSClient } from '@aws-sdk/client-sts';
import { failedTo } from '../outside.ts';
import type { Account } from './account.ts';

/** Whose the credentials are. Asking needs no permission. */
export async function identityOf({ config }: Account): Promise<{ account: string; arn: string }> {
  const { Account: account = '', Arn: arn = '' } = await new STSClient(config)
    .send(new GetCallerIdentityCommand())
    .catch(failedTo('tell whose the AWS credentials are'));
  return { account, arn };
}

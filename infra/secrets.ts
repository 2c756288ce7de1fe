import { Stack, Validations } from 'aws-cdk-lib';
import { type IRole, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { addressSecret, isStandIn } from '../src/domain/feeds/address.ts';
import type { Feed } from '../src/domain/feeds/feed.ts';
import { passwordParameter, stateParameter } from '../src/hosts/aws/parameter-names.ts';

/** The parameters are not in the template, because CloudFormation cannot make a SecureString. */
export const secretsPrefix = (stack: Stack): string => `/slotline/${stack.stackName}`;

const arnOf = (stack: Stack, name: string) =>
  stack.formatArn({ service: 'ssm', resource: `parameter${name}` });

/** The addresses of private feeds, and no other secret. */
export function grantFeedAddresses(role: IRole, feeds: Feed[]): void {
  const stack = Stack.of(role);
  const resources = feeds
    .filter(({ url }) => isStandIn(url))
    .map(({ url }) => arnOf(stack, passwordParameter(secretsPrefix(stack), addressSecret(url))));
  if (resources.length > 0)
    role.addToPrincipalPolicy(new PolicyStatement({ actions: ['ssm:GetParameter'], resources }));
}

/** No KMS action is needed: the policy of the `aws/ssm` key admits whatever Parameter Store has allowed. */
export function grantSecrets(role: IRole): void {
  const stack = Stack.of(role);
  const passwords = arnOf(stack, passwordParameter(secretsPrefix(stack), '*'));
  const state = arnOf(stack, stateParameter(secretsPrefix(stack), '*'));
  role.addToPrincipalPolicy(
    new PolicyStatement({ actions: ['ssm:GetParameter'], resources: [passwords, state] }),
  );
  role.addToPrincipalPolicy(new PolicyStatement({ actions: ['ssm:PutParameter'], resources: [state] }));
  Validations.of(role).acknowledge({
    id: 'AwsSolutions-IAM5',
    reason:
      "Parameters are named for their accounts, so the resources are two branches of the stack's own path.",
  });
}

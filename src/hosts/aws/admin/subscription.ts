import {
  paginateListSubscriptionsByTopic,
  SNSClient,
  SubscribeCommand,
  type Subscription,
  UnsubscribeCommand,
} from '@aws-sdk/client-sns';
import { type Check, failed, passed, warned } from '../../../operations/doctor/check.ts';
import { failedTo } from '../outside.ts';
import type { Stack } from './stack.ts';

// SNS drops a subscription that is not confirmed in two days, and each of its emails has a link that cancels it.
// CloudFormation notices neither, so a deployment alone would mend nothing.

async function listSubscriptions({ config, outputs }: Stack): Promise<Subscription[]> {
  const client = new SNSClient(config);
  const all = [];
  for await (const page of paginateListSubscriptionsByTopic(
    { client },
    { TopicArn: outputs.AlarmTopicArn },
  )) {
    all.push(...(page.Subscriptions ?? []));
  }
  return all;
}

// In place of an ARN, a subscription may have the word PendingConfirmation or Deleted.
const isConfirmed = ({ SubscriptionArn = '' }: Subscription) => SubscriptionArn.startsWith('arn:');
const isPending = ({ SubscriptionArn }: Subscription) => SubscriptionArn === 'PendingConfirmation';

const ofAddress = (all: Subscription[], email: string | undefined) =>
  all.filter(
    ({ Protocol, Endpoint }) => Protocol === 'email' && Endpoint?.toLowerCase() === email?.toLowerCase(),
  );

/** Judges the address in the settings. Other subscribers count only if there is none. */
export async function checkSubscription(stack: Stack, email: string | undefined): Promise<Check> {
  const all = await listSubscriptions(stack);
  if (!email) {
    // A web address that is subscribed may hold a token.
    const names = all
      .filter(isConfirmed)
      .map(({ Protocol, Endpoint }) => (Protocol === 'email' ? Endpoint : `a subscriber by ${Protocol}`));
    return names.length > 0
      ? passed('alarms', `They go to ${names.join(', ')}.`)
      : warned('alarms', 'Nobody is subscribed to them.', 'Set aws.email, and run `slotline deploy`.');
  }
  const own = ofAddress(all, email);
  if (own.some(isConfirmed)) return passed('alarms', `They go to ${email}.`);
  return own.some(isPending)
    ? failed(
        'alarms',
        `${email} has not confirmed, and so gets none.`,
        'Follow the link in the email from AWS Notifications.',
      )
    : failed(
        'alarms',
        `The subscription of ${email} has lapsed or been cancelled, so it gets none.`,
        'Run `slotline deploy`, or this with --repair, and follow the link in the email that AWS then sends.',
      );
}

/** Subscribes the address if it has to be. A `former` one may have been subscribed this way, unknown to CloudFormation. */
export async function mendSubscription(
  stack: Stack,
  email: string | undefined,
  former?: string,
): Promise<void> {
  if (!email && !former) return;
  const sns = new SNSClient(stack.config);
  try {
    const all = await listSubscriptions(stack);
    const own = ofAddress(all, email);
    if (email && !own.some((each) => isConfirmed(each) || isPending(each))) {
      await sns.send(
        new SubscribeCommand({ TopicArn: stack.outputs.AlarmTopicArn, Protocol: 'email', Endpoint: email }),
      );
    }
    for (const each of ofAddress(all, former).filter(isConfirmed)) {
      if (!own.includes(each))
        await sns.send(new UnsubscribeCommand({ SubscriptionArn: each.SubscriptionArn }));
    }
  } catch (error) {
    failedTo("see to the alarms' email subscription")(error);
  }
}

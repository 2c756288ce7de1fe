import type { Stack } from '../../../hosts/aws/admin/stack.ts';
import { checkSubscription } from '../../../hosts/aws/admin/subscription.ts';
import { ssmSecrets } from '../../../hosts/aws/secrets.ts';
import { remotesOf } from '../../../operations/doctor/login.ts';
import type { Settings } from '../../../settings/schema.ts';

/** What is left to do after a deployment. A step stays on the list unless it is known to be done. */
export async function nextSteps(stack: Stack, settings: Settings): Promise<string[]> {
  const steps = [];
  const { email } = settings.aws;
  if (email && (await checkSubscription(stack, email).catch(() => undefined))?.status !== 'ok') {
    steps.push(`Confirm the email from AWS Notifications to ${email}. Until then it gets no alarms.`);
  }
  const secrets = ssmSecrets(stack.clients.ssm, stack.outputs.SecretsPrefix);
  for (const { channel, target, login } of remotesOf(settings)) {
    if (await login.isStored(target, secrets).catch(() => false)) continue;
    const { wanted, owner } = login.credential(target);
    steps.push(`\`slotline login ${channel}\` stores ${wanted} of ${owner}.`);
  }
  const { ConsoleUrl } = stack.outputs;
  if (ConsoleUrl) {
    steps.push(
      `The console is at ${ConsoleUrl} and asks for a token. \`slotline token create phone --scope write,approve --aws\` makes one to paste there.`,
    );
  }
  return [
    ...steps,
    '`slotline doctor --aws --canary` tests it all, and posts nothing.',
    '`slotline add --aws "Hello"` queues a post. Every command takes --aws.',
  ];
}

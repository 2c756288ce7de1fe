import { GetScheduleCommand, ResourceNotFoundException } from '@aws-sdk/client-scheduler';
import { GetQueueAttributesCommand, SQSClient } from '@aws-sdk/client-sqs';
import type { Secrets } from '../../../domain/ports.ts';
import type { Instant } from '../../../domain/time.ts';
import { attempt, type Check, failed, passed, warned } from '../../../operations/doctor/check.ts';
import type { Probes } from '../../../operations/doctor/doctor.ts';
import { KEEPER_SILENCE } from '../keeper-silence.ts';
import { tolerate } from '../outside.ts';
import { withHeadStart } from '../timers.ts';
import { keeperLog } from './keeper.ts';
import type { Stack } from './stack.ts';
import { checkSubscription, mendSubscription } from './subscription.ts';

export const awsProbes = (stack: Stack, secrets: Secrets, flag: string): Probes => ({
  secrets,
  flag,
  isSet: async (timer) => (await scheduleTime(stack, timer.name)) === withHeadStart(timer).at,
  keeper: {
    silence: KEEPER_SILENCE,
    ifSilent: `${keeperLog(stack)} \`slotline run --once${flag}\` invokes it now.`,
    ifFailing: keeperLog(stack),
  },
});

async function scheduleTime({ clients, outputs }: Stack, Name: string): Promise<Instant | undefined> {
  const schedule = await clients.scheduler
    .send(new GetScheduleCommand({ Name, GroupName: outputs.ScheduleGroup }))
    .catch(tolerate(ResourceNotFoundException));
  const time = /^at\((.+)\)$/.exec(schedule?.ScheduleExpression ?? '')?.[1];
  return time && schedule?.State === 'ENABLED' ? Date.parse(`${time}Z`) : undefined;
}

/** The checks that only AWS needs. */
export const checkStack = async (
  stack: Stack,
  email: string | undefined,
  repair: boolean,
): Promise<Check[]> => [
  checkStatus(stack),
  ...(await attempt('alarms', async () => {
    if (repair) await mendSubscription(stack, email);
    return checkSubscription(stack, email);
  })),
  ...(await attempt('dead-letters', () => checkDeadLetters(stack))),
];

function checkStatus({ name, region, status }: Stack): Check {
  const message = `${name} in ${region} is ${status}.`;
  if (/^(CREATE|UPDATE|IMPORT)_COMPLETE$/.test(status)) return passed('stack', message);
  if (status.endsWith('_IN_PROGRESS')) return warned('stack', message, 'Wait for it to finish.');
  const fix = "Read the stack's events in the CloudFormation console, then run `slotline deploy`.";
  return (status.endsWith('_FAILED') ? failed : warned)('stack', message, fix);
}

async function checkDeadLetters({ config, outputs }: Stack): Promise<Check> {
  const { Attributes } = await new SQSClient({ ...config, useQueueUrlAsEndpoint: false }).send(
    new GetQueueAttributesCommand({
      QueueUrl: outputs.DeadLetterQueueUrl,
      AttributeNames: ['ApproximateNumberOfMessages'],
    }),
  );
  const count = Number(Attributes?.ApproximateNumberOfMessages ?? 0);
  if (count === 0) return passed('dead-letters', 'Scheduler has left none.');
  const fix = `Read them in ${outputs.DeadLetterQueueUrl}, then purge that queue.`;
  return warned('dead-letters', `Scheduler could not deliver ${count} of its timers.`, fix);
}

import { SchedulerClient } from '@aws-sdk/client-scheduler';
import { SFNClient } from '@aws-sdk/client-sfn';
import { expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/domain/time.ts';
import { schedulerTimers } from '../../src/hosts/aws/timers.ts';
import { deployment } from '../support/aws/deployment.ts';
import { openScheduler } from '../support/aws/scheduler.ts';
import { openStepFunctions } from '../support/aws/step-functions.ts';
import { clientConfig, serviceError } from '../support/dynamo.ts';

const START = Date.parse('2027-01-04T07:00:00Z');
const slotId = 'posts-20270104T090000Z';
const timer = (at, name = slotId) => ({ name, slotId, at });

function setUp(onRequest) {
  let time = START;
  const now = () => time;
  const stepFunctions = openStepFunctions({ onRequest });
  const scheduler = openScheduler({ stepFunctions, now, onRequest });
  const clients = {
    scheduler: new SchedulerClient(clientConfig(scheduler.requestHandler)),
    sfn: new SFNClient(clientConfig(stepFunctions.requestHandler)),
  };
  return {
    ...scheduler,
    executions: stepFunctions.executions,
    timers: schedulerTimers({ clients, deployment, clock: { now } }),
    advanceTo(instant) {
      time = instant;
      return scheduler.fireDue();
    },
  };
}

test('a timer starts an execution named for its slot, not before its time, and leaves no schedule', async () => {
  const { timers, advanceTo, executions, schedules } = setUp();
  await timers.set(timer(START + HOUR + 400));
  advanceTo(START + HOUR + 399);
  expect(executions).toEqual([]);

  advanceTo(START + HOUR + SECOND);
  expect(executions).toMatchObject([
    { stateMachineArn: deployment.StateMachineArn, name: slotId, input: `{"slotId":"${slotId}"}` },
  ]);
  expect(schedules.size).toBe(0);
});

test('setting a timer again moves it, and keeps its bounded retries and its dead-letter queue', async () => {
  const { timers, schedules } = setUp();
  await timers.set(timer(START + HOUR));
  const [first] = schedules.values();
  await timers.set(timer(START + 90 * MINUTE));

  expect([...schedules.values()]).toEqual([{ ...first, ScheduleExpression: 'at(2027-01-04T08:30:00)' }]);
  expect(first).toMatchObject({
    GroupName: deployment.ScheduleGroup,
    FlexibleTimeWindow: { Mode: 'OFF' },
    Target: {
      RoleArn: deployment.SchedulerRoleArn,
      RetryPolicy: { MaximumRetryAttempts: 5, MaximumEventAgeInSeconds: 300 },
      DeadLetterConfig: { Arn: deployment.DeadLetterQueueArn },
    },
  });
});

test("however short the lead, the schedule leaves room for Scheduler's lateness", async () => {
  const { timers, schedules } = setUp();
  await timers.set(timer(START + 2 * HOUR - 10 * SECOND));
  expect([...schedules.values()]).toMatchObject([{ ScheduleExpression: 'at(2027-01-04T08:58:45)' }]);
});

test('a schedule that vanishes while it is being moved is made again', async () => {
  const { timers, schedules } = setUp(({ op }) => op === 'UpdateSchedule' && schedules.clear());
  await timers.set(timer(START + HOUR));
  await timers.set(timer(START + 90 * MINUTE));
  expect([...schedules.values()]).toMatchObject([{ ScheduleExpression: 'at(2027-01-04T08:30:00)' }]);
});

test.each([
  ['has passed', -HOUR],
  ['is now', 0],
  ['is seconds away', 59 * SECOND],
])('a time that %s starts the execution at once, and drops its older schedule', async (_, offset) => {
  const { timers, executions, schedules } = setUp();
  await timers.set(timer(START + HOUR));
  await timers.set(timer(START + offset));
  expect(executions).toMatchObject([{ name: slotId }]);
  expect(schedules.size).toBe(0);
});

test('a name that is running or has ended starts nothing, and a restart under a new name does', async () => {
  const { timers, executions } = setUp();
  await timers.set(timer(START));
  await timers.set(timer(START));
  executions[0].status = 'FAILED';
  await timers.set(timer(START));
  await timers.set(timer(START, `${slotId}-r1`));
  expect(executions.map(({ name, input }) => [name, JSON.parse(input)])).toEqual([
    [slotId, { slotId }],
    [`${slotId}-r1`, { slotId }],
  ]);
});

test('a schedule that fires for an execution already started directly is no dead letter', async () => {
  const { timers, schedules, deliver, executions, deadLetters } = setUp();
  await timers.set(timer(START + MINUTE));
  const [onItsWay] = schedules.values();
  await timers.set(timer(START));
  deliver(onItsWay);
  expect(executions).toHaveLength(1);
  expect(deadLetters).toEqual([]);
});

test('a cleared timer never fires, and clearing it again does nothing', async () => {
  const { timers, advanceTo } = setUp();
  await timers.set(timer(START + HOUR));
  await timers.clear(slotId);
  await timers.clear(slotId);
  expect(advanceTo(START + 2 * HOUR)).toEqual([]);
});

test.each([
  ['set the schedule', (timers) => timers.set(timer(START + HOUR))],
  ['start the execution', (timers) => timers.set(timer(START))],
  ['delete the schedule', (timers) => timers.clear(slotId)],
])('a refusal to %s is a failure that names the timer', async (what, act) => {
  const { timers } = setUp(() => {
    throw serviceError('AccessDeniedException', 'Not authorized.');
  });
  await expect(act(timers)).rejects.toMatchObject({
    kind: 'outside',
    message: `Could not ${what} ${slotId}: Not authorized.`,
  });
});

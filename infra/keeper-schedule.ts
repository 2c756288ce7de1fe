import { Duration } from 'aws-cdk-lib';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import {
  type IScheduleGroup,
  Schedule,
  ScheduleExpression,
  ScheduleTargetInput,
} from 'aws-cdk-lib/aws-scheduler';
import { LambdaInvoke } from 'aws-cdk-lib/aws-scheduler-targets';
import type { Construct } from 'constructs';
import { schedulerRole } from './scheduler-role.ts';

/** Invokes the keeper's function, or another that runs one of its jobs. */
export function keeperSchedule(
  scope: Construct,
  id: string,
  keeper: LambdaFunction,
  group: IScheduleGroup,
  interval = Duration.minutes(1),
): Schedule {
  // The next round does all that a retry would. Scheduler and Lambda each have retries of their own.
  const noRetries = { retryAttempts: 0, maxEventAge: interval };
  keeper.configureAsyncInvoke(noRetries);
  const role = schedulerRole(scope, `${id}Role`, group);
  role.addToPolicy(
    new PolicyStatement({ actions: ['lambda:InvokeFunction'], resources: [keeper.functionArn] }),
  );
  const schedule = new Schedule(scope, id, {
    schedule: ScheduleExpression.rate(interval),
    scheduleGroup: group,
    target: new LambdaInvoke(keeper, {
      ...noRetries,
      // The target would add a wildcard for the function's versions.
      role: role.withoutPolicyUpdates(),
      input: ScheduleTargetInput.fromObject({ scheduled: true }),
    }),
  });
  schedule.node.addDependency(role);
  return schedule;
}

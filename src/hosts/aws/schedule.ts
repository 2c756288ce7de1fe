import type { CreateScheduleInput } from '@aws-sdk/client-scheduler';
import type { StartExecutionInput } from '@aws-sdk/client-sfn';
import type { Timers } from '../../domain/ports.ts';
import { ceilToSecond, rfc3339 } from '../../domain/time.ts';
import type { Deployment } from './deployment.ts';

export type Timer = Parameters<Timers['set']>[0];

/** Scheduler would go on for a day. After these few minutes the keeper has restarted the slot anyway. */
const RETRY_POLICY = { MaximumRetryAttempts: 5, MaximumEventAgeInSeconds: 300 };

/** Both ways of starting use this, since a repeated start is quiet only if its input is the same to the byte. */
export const executionFor = (deployment: Deployment, { name, slotId }: Timer): StartExecutionInput => ({
  stateMachineArn: deployment.StateMachineArn,
  name,
  input: JSON.stringify({ slotId }),
});

/** The whole schedule, for creating and updating alike: an update resets any field that it leaves out. */
export function scheduleFor(deployment: Deployment, timer: Timer): CreateScheduleInput {
  const { stateMachineArn, name, input } = executionFor(deployment, timer);
  const partition = deployment.StateMachineArn.split(':')[1];
  return {
    Name: name,
    GroupName: deployment.ScheduleGroup,
    // `at()` takes neither an offset nor a fraction of a second.
    ScheduleExpression: `at(${rfc3339(ceilToSecond(timer.at)).replace('Z', '')})`,
    ScheduleExpressionTimezone: 'UTC',
    FlexibleTimeWindow: { Mode: 'OFF' },
    State: 'ENABLED',
    ActionAfterCompletion: 'DELETE',
    Target: {
      // The universal target, because the templated one cannot name the execution.
      Arn: `arn:${partition}:scheduler:::aws-sdk:sfn:startExecution`,
      RoleArn: deployment.SchedulerRoleArn,
      Input: JSON.stringify({ StateMachineArn: stateMachineArn, Name: name, Input: input }),
      RetryPolicy: RETRY_POLICY,
      DeadLetterConfig: { Arn: deployment.DeadLetterQueueArn },
    },
  };
}

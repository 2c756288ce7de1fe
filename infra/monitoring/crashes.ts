import { Stack } from 'aws-cdk-lib';
import { Metric } from 'aws-cdk-lib/aws-cloudwatch';
import { EventField, Match, Rule, RuleTargetInput } from 'aws-cdk-lib/aws-events';
import { SnsTopic } from 'aws-cdk-lib/aws-events-targets';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { IStateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import type { Construct } from 'constructs';

/** The errors of the Fail states that are a slot's outcome, and have alarms of their own. */
const OUTCOMES = ['SlotBreached', 'SlotUnconfirmed'];

/**
 * Counts the executions that crashed or timed out, and names each in a message. The service's own
 * `ExecutionsFailed` would count breaches too; only its events say which error ended an execution.
 */
export function watchCrashes(scope: Construct, machine: IStateMachine, topic: ITopic): Metric {
  const [name, status] = ['name', 'status'].map((field) => EventField.fromPath(`$.detail.${field}`));
  const text = `Slotline: the execution ${name} ended as ${status} before its slot had an outcome. The keeper restarts a slot until its deadline.`;
  // With no role, the topic's policy would have to let in EventBridge as a whole, and so any account's rules.
  const conditions = { StringEquals: { 'aws:SourceAccount': Stack.of(scope).account } };
  const role = new Role(scope, 'CrashesRole', {
    assumedBy: new ServicePrincipal('events.amazonaws.com', { conditions }),
  });
  const rule = new Rule(scope, 'Crashes', {
    description: "A slot's execution crashed or timed out.",
    eventPattern: {
      source: ['aws.states'],
      detailType: ['Step Functions Execution Status Change'],
      detail: {
        stateMachineArn: [machine.stateMachineArn],
        $or: [{ status: ['TIMED_OUT'] }, { status: ['FAILED'], error: Match.anythingBut(...OUTCOMES) }],
      },
    },
    targets: [
      new SnsTopic(topic, { message: RuleTargetInput.fromText(text), authorizeUsingRole: true, role }),
    ],
  });
  return new Metric({
    namespace: 'AWS/Events',
    metricName: 'TriggeredRules',
    dimensionsMap: { RuleName: rule.ruleName },
    statistic: 'Sum',
  });
}

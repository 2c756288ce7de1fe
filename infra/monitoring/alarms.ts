import { Duration, Stack } from 'aws-cdk-lib';
import {
  Alarm,
  type AlarmProps,
  ComparisonOperator,
  type Metric,
  TreatMissingData,
} from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { Construct } from 'constructs';
import type { Timers } from '../timers.ts';
import { ownMetric } from './metrics.ts';

export const LOW_STOCK_DAYS = 1;

const BELOW = ComparisonOperator.LESS_THAN_THRESHOLD;

/** A short period, so that an alarm is soon ready to announce the next event. */
const perMinute = (metric: Metric) => metric.with({ period: Duration.minutes(1) });

export type Alarms = ReturnType<typeof defineAlarms>;

/** Each has a section of the same name in docs/runbook.md. Ten alarms a month are free. */
export function defineAlarms(scope: Construct, parts: { topic: ITopic; timers: Timers; crashes: Metric }) {
  const { topic, timers, crashes } = parts;

  /** Unless told otherwise, it rings when its metric reaches 1 in any one period. */
  function alarm(name: string, what: string, metric: Metric, props: Partial<AlarmProps> = {}): Alarm {
    const made = new Alarm(scope, `${name}Alarm`, {
      alarmName: `${Stack.of(scope).stackName}-${name}`,
      alarmDescription: `${what} See "${name}" in Slotline's docs/runbook.md.`,
      metric,
      threshold: 1,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
      ...props,
    });
    made.addAlarmAction(new SnsAction(topic));
    return made;
  }

  return {
    breach: alarm(
      'Breach',
      'A slot passed with nothing sent. Run `slotline slots --state breached --aws`.',
      perMinute(ownMetric(scope, 'Breached')),
    ),
    unconfirmed: alarm(
      'Unconfirmed',
      'It is not known whether a post went out, and its channel sends nothing until that is settled.',
      perMinute(ownMetric(scope, 'Unconfirmed')),
    ),
    keeperSilent: alarm(
      'KeeperSilent',
      'The keeper has finished no round for about ten minutes. Timers are set only two days ahead.',
      // Before it counts a period as missing, an alarm looks back a couple more for data. So the periods are short,
      // and there are two fewer than ten.
      perMinute(ownMetric(scope, 'KeeperFailures', 'SampleCount')),
      { comparisonOperator: BELOW, evaluationPeriods: 8, treatMissingData: TreatMissingData.BREACHING },
    ),
    keeperFailing: alarm(
      'KeeperFailing',
      'Every round of the keeper has failed on some channel for ten minutes. Run `slotline doctor --aws`.',
      ownMetric(scope, 'KeeperFailures', 'Minimum'),
      { evaluationPeriods: 2 },
    ),
    // Services may report minutes late, by when a one-minute period would have been judged without them.
    crash: alarm('Crash', "A slot's execution crashed or timed out.", crashes),
    timerDropped: alarm(
      'TimerDropped',
      'EventBridge Scheduler gave up on starting a slot or the keeper.',
      timers.group.metricDropped(),
    ),
    deadLetters: alarm(
      'DeadLetters',
      "A slot's timer could not start its execution, and lies in the dead-letter queue.",
      timers.deadLetters.metricApproximateNumberOfMessagesVisible(),
    ),
    lowStock: alarm(
      'LowStock',
      'A slot within a day has nothing eligible to send. Run `slotline forecast --aws`.',
      ownMetric(scope, 'StockDays', 'Minimum'),
      // Stock is measured hourly, and the last measurement stands until the next.
      { threshold: LOW_STOCK_DAYS, comparisonOperator: BELOW, treatMissingData: TreatMissingData.IGNORE },
    ),
  };
}

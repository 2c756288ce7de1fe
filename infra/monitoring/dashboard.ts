import { Duration } from 'aws-cdk-lib';
import { AlarmStatusWidget, Dashboard, GraphWidget, type GraphWidgetProps } from 'aws-cdk-lib/aws-cloudwatch';
import type { Construct } from 'constructs';
import { type Alarms, LOW_STOCK_DAYS } from './alarms.ts';
import { ownMetric } from './metrics.ts';

const OUTCOMES = ['Published', 'Substituted', 'Skipped', 'Unconfirmed', 'Breached'] as const;

const graph = (props: GraphWidgetProps) =>
  new GraphWidget({ width: 8, period: Duration.hours(1), leftYAxis: { min: 0, showUnits: false }, ...props });

export function dashboard(scope: Construct, alarms: Alarms): Dashboard {
  const outcomes = graph({
    title: 'Slots by outcome',
    stacked: true,
    left: OUTCOMES.map((name) => ownMetric(scope, name)),
  });
  const lateness = graph({
    title: "Milliseconds from a slot's time to its send",
    left: ['p50', 'Maximum'].map((label) => ownMetric(scope, 'Lateness', label).with({ label })),
  });
  const stock = graph({
    title: 'Days of eligible stock in the lowest channel (up to 7)',
    left: [ownMetric(scope, 'StockDays', 'Minimum')],
    leftAnnotations: [{ value: LOW_STOCK_DAYS, label: 'Alarm' }],
  });
  const status = new AlarmStatusWidget({ title: 'Alarms', width: 24, alarms: Object.values(alarms) });
  return new Dashboard(scope, 'Dashboard', {
    defaultInterval: Duration.days(7),
    widgets: [[status], [outcomes, lateness, stock]],
  });
}

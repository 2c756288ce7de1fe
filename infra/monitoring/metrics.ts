import { Stack } from 'aws-cdk-lib';
import { Metric } from 'aws-cdk-lib/aws-cloudwatch';
import type { Construct } from 'constructs';
import { METRIC_NAMESPACE, type MetricName, metricDimensions } from '../../src/hosts/aws/metric-names.ts';

/** One of the metrics that the functions emit. */
export const ownMetric = (scope: Construct, metricName: MetricName, statistic = 'Sum'): Metric =>
  new Metric({
    namespace: METRIC_NAMESPACE,
    metricName,
    dimensionsMap: metricDimensions(Stack.of(scope).stackName),
    statistic,
  });

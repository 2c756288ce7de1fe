import assert from 'node:assert/strict';
import {
  CloudWatchClient,
  DescribeAlarmHistoryCommand,
  ListMetricsCommand,
} from '@aws-sdk/client-cloudwatch';
import { MINUTE } from '../../../src/domain/time.ts';
import { METRIC_NAMESPACE } from '../../../src/hosts/aws/metric-names.ts';
import { within } from '../site.ts';
import { endpointLacks, type Step } from '../step.ts';

/** It follows the breach. */
export const alarm: Step = {
  name: 'alarm',
  async run(stage) {
    const { config, outputs } = await stage.site.stack();
    const cloudWatch = new CloudWatchClient(config);
    if (stage.emulator) {
      // By now the keeper has logged a metric in each of several rounds. Real CloudWatch is slow to list a new one.
      const { Metrics = [] } = await cloudWatch.send(new ListMetricsCommand({ Namespace: METRIC_NAMESPACE }));
      if (Metrics.length === 0)
        endpointLacks(
          stage,
          "CloudWatch made no metric from the functions' log lines, so no alarm can ring.",
        );
    }
    const rang = await within(10 * MINUTE, async () => {
      const input = { AlarmName: outputs.BreachAlarm, HistoryItemType: 'StateUpdate' } as const;
      const { AlarmHistoryItems } = await cloudWatch.send(new DescribeAlarmHistoryCommand(input));
      return AlarmHistoryItems?.find(({ HistorySummary }) => HistorySummary?.endsWith('to ALARM'));
    });
    assert(rang, `${outputs.BreachAlarm} did not ring.`);
    return 'The breach rang its alarm.';
  },
};

import {
  CloudWatchClient,
  DescribeAlarmHistoryCommand,
  DescribeAlarmsCommand,
} from '@aws-sdk/client-cloudwatch';
import type { Clock } from '../../../domain/ports.ts';
import { MINUTE, span } from '../../../domain/time.ts';
import { type Check, failed, passed, warned } from '../../../operations/doctor/check.ts';
import { poll } from './poll.ts';
import type { Stack } from './stack.ts';

const CHECK = 'canary-alarm';
const WAIT = 10 * MINUTE;

/** Call it before the breach, and call what it gives afterwards. */
export async function watchAlarm({ config, outputs }: Stack, clock: Clock): Promise<() => Promise<Check>> {
  const cloudWatch = new CloudWatchClient(config);
  const AlarmName = outputs.BreachAlarm;
  const StartDate = new Date(clock.now());
  const { MetricAlarms: [before] = [] } = await cloudWatch.send(
    new DescribeAlarmsCommand({ AlarmNames: [AlarmName] }),
  );

  // The history, and not the state: an alarm can go off and yet fail to reach its topic.
  const firstAction = async () => {
    const input = { AlarmName, StartDate, HistoryItemType: 'Action', ScanBy: 'TimestampAscending' } as const;
    return (await cloudWatch.send(new DescribeAlarmHistoryCommand(input))).AlarmHistoryItems?.[0];
  };

  return async () => {
    if (!before) return failed(CHECK, `There is no alarm called ${AlarmName}.`, 'Restore it in the stack.');
    if (before.StateValue === 'ALARM') {
      const message = `${AlarmName} was already in alarm, so it could not be seen to go off.`;
      return warned(CHECK, message, 'Run this again once it has cleared.');
    }
    const action = await poll(clock, clock.now() + WAIT, firstAction);
    if (action?.HistorySummary?.startsWith('Successfully')) {
      return passed(CHECK, `${AlarmName} went off, and reached its topic.`);
    }
    return action
      ? failed(
          CHECK,
          `${AlarmName} went off, but: ${action.HistorySummary}`,
          "Check the topic's policy and encryption.",
        )
      : failed(
          CHECK,
          `${AlarmName} told nobody within ${span(WAIT)}.`,
          'Check its metric, and that its actions are enabled.',
        );
  };
}

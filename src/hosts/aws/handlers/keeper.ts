import { forAws } from '../../../domain/notices/notice.ts';
import { keep } from '../../../keeper/round.ts';
import { type Send, sender } from '../../../notifiers/send.ts';
import type { Observer, Runtime } from '../../../runtime/runtime.ts';
import { saveDeployedSettings } from '../../../store/rows/heartbeat.ts';
import { isFromSchedule, type LambdaContext, openHost } from '../host.ts';
import type { Outlets } from '../observer.ts';

/** Makes a round of the keeper, and reports its failures and the lowest stock as metrics. */
export function keeperHandler({ invoke, source, secrets } = openHost()) {
  let settingsSaved = false;

  async function round(runtime: Runtime, { logger, emit }: Outlets, scheduled: boolean) {
    // New settings come with new code, and so with a cold start.
    const newSettings = !settingsSaved;
    if (newSettings) await saveDeployedSettings(runtime.store, source);
    settingsSaved = true;

    let lowest: { channel: string; days: number } | undefined;
    const stock: Observer['stock'] = (channel, days) => {
      logger.info('Measured the eligible stock.', { channel, days });
      if (!lowest || days < lowest.days) lowest = { channel, days };
    };
    const send: Send = (target, message) =>
      sender({ secrets, clock: runtime.clock })(target, forAws(message));
    const result = await keep(
      { ...runtime, send, observer: { ...runtime.observer, stock } },
      { scheduled, newSettings, onHeartbeat: ({ failed }) => emit({ KeeperFailures: failed.length }) },
    );
    if (lowest) emit({ StockDays: lowest.days }, { channel: lowest.channel });
    return result;
  }

  return (input?: unknown, context?: LambdaContext) =>
    invoke({ requestId: context?.awsRequestId }, (runtime, outlets) =>
      round(runtime, outlets, isFromSchedule(input)),
    );
}

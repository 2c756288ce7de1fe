import * as z from 'zod';
import { forAws } from '../../domain/notices/notice.ts';
import { HOUR, type Instant, MINUTE } from '../../domain/time.ts';
import { inEachChannel, keep, rescue } from '../../keeper/keeper.ts';
import { deliverMessages } from '../../keeper/messages.ts';
import { daysOfStock } from '../../keeper/stock.ts';
import { watch } from '../../keeper/watch.ts';
import { type Send, sender } from '../../notifiers/send.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { readHeartbeat, saveDeployedSettings, saveHeartbeat } from '../../store/rows/heartbeat.ts';
import { type LambdaContext, openHost } from './host.ts';
import type { Outlets } from './observer.ts';

/** A stalled slot is looked for every minute. Slots are written two days ahead, so planning can wait. */
const WHOLE_ROUND_EVERY = 5 * MINUTE;

const fromSchedule = z.object({ scheduled: z.literal(true) });

const crosses = (period: number, from: Instant, to: Instant) =>
  Math.floor(from / period) !== Math.floor(to / period);

/** A round that is not from the schedule was asked for, as after a deployment, and leaves nothing out. */
export function keeperHandler() {
  const { invoke, source, secrets } = openHost();
  let settingsSaved = false;

  async function round(runtime: Runtime, outlets: Outlets, asked: boolean) {
    const { store, clock } = runtime;
    const at = clock.now();
    const last = await readHeartbeat(store);
    const isDue = (period: number) => asked || !last || crosses(period, last.at, at);
    // New settings come with new code, and so with a cold start.
    const isWhole = !settingsSaved || isDue(WHOLE_ROUND_EVERY) || last?.failed.length !== 0;
    if (!settingsSaved) await saveDeployedSettings(store, source);
    settingsSaved = true;

    const { failed } = await (isWhole ? keep : rescue)(runtime);
    await saveHeartbeat(store, { at, failed });
    outlets.emit({ KeeperFailures: failed.length });
    // After the heartbeat, so that a slow measurement is not begun again by the next round.
    if (isDue(HOUR)) await watchStock(runtime, outlets);
    // Last, so that a notifier that hangs holds up nothing that a slot depends on.
    const send: Send = (target, message) => sender({ secrets, clock })(target, forAws(message));
    await Promise.all(runtime.settings.notify.map((target) => deliverMessages({ ...runtime, send }, target)));
    return { failed };
  }

  return (input?: unknown, context?: LambdaContext) =>
    invoke({ requestId: context?.awsRequestId }, (runtime, outlets) =>
      round(runtime, outlets, !fromSchedule.safeParse(input).success),
    );
}

/** Only channels in the settings have stock to run out of, which leaves out the canary and any that was removed. */
async function watchStock(runtime: Runtime, { logger, emit }: Outlets): Promise<void> {
  let lowest: { channel: string; days: number } | undefined;
  await inEachChannel(runtime, [...runtime.settings.channels.values()], async (_, channel) => {
    const days = daysOfStock(await watch(runtime, channel), runtime.clock.now());
    const stock = { channel: channel.name, days };
    logger.info('Measured the eligible stock.', stock);
    if (!lowest || stock.days < lowest.days) lowest = stock;
  });
  if (lowest) emit({ StockDays: lowest.days }, { channel: lowest.channel });
}

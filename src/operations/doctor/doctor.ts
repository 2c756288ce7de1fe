import type { Secrets, Timers } from '../../domain/ports.ts';
import { isPaused } from '../../domain/schedule/channel.ts';
import { asIfRenamed, followRenames } from '../../runtime/rename/follow.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readChannelState } from '../../store/rows/channels.ts';
import { strandedStock } from '../channels/stranded.ts';
import { attempt, type Check, warned } from './check.ts';
import { checkFeed } from './feeds.ts';
import { checkFormat } from './format.ts';
import { checkKeeper, type KeeperProbe } from './keeper.ts';
import { checkRemote, remotesOf } from './login.ts';
import { checkSlots } from './slots.ts';
import { checkStock } from './stock.ts';

/** What the doctor must know of a wiring, beyond what any other operation does. */
export interface Probes {
  secrets: Secrets;
  /** Whether the timer stands as setting it would leave it, which on AWS may be ahead of its time. */
  isSet(timer: Parameters<Timers['set']>[0]): Promise<boolean>;
  keeper: KeeperProbe;
  /** What a command in a fix needs in order to reach this wiring. */
  flag: string;
}

export async function examine(
  given: Runtime,
  probes: Probes,
  { repair, dryRun }: { repair: boolean; dryRun: boolean },
): Promise<Check[]> {
  let runtime = given;
  const checks = await attempt('settings', async () => {
    if (dryRun) runtime = await asIfRenamed(given);
    else await followRenames(given);
    return checkChannels(runtime, probes);
  });
  for (const target of remotesOf(runtime.settings)) {
    checks.push(...(await attempt('login', () => checkRemote(target, runtime, probes, dryRun))));
  }
  checks.push(...(await attempt('keeper', () => checkKeeper(runtime, probes.keeper))));
  checks.push(...(await attempt('format', () => checkFormat(runtime))));
  for (const channel of runtime.settings.channels.values()) {
    checks.push(...(await attempt('slots', () => checkSlots(runtime, channel, probes, repair && !dryRun))));
  }
  checks.push(...(await attempt('stock', () => checkStock(runtime, probes.flag))));
  const feeds = runtime.settings.feeds.map((feed) =>
    attempt('feeds', () => checkFeed(runtime, feed, probes.flag)),
  );
  return [...checks, ...(await Promise.all(feeds)).flat()];
}

async function checkChannels(runtime: Runtime, probes: Probes): Promise<Check[]> {
  const stranded = (await strandedStock(runtime)).map(({ what, fix }) => warned('settings', what, fix));
  return [...stranded, ...(await checkPauses(runtime, probes))];
}

async function checkPauses({ settings, store }: Runtime, { flag }: Probes): Promise<Check[]> {
  const checks = [];
  for (const name of settings.channels.keys()) {
    if (!isPaused(await readChannelState(new Transaction(store), name))) continue;
    checks.push(
      warned('settings', `Channel ${name} is paused.`, `\`slotline resume ${name}${flag}\` restarts it.`),
    );
  }
  return checks;
}

import { MINUTE, span } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { Settings } from '../../settings/schema.ts';
import { readHeartbeat } from '../../store/rows/heartbeat.ts';
import { type Check, failed, passed } from './check.ts';

/** How long a healthy keeper may be silent, and what to do about one that is not well. */
export interface KeeperProbe {
  silence: number;
  ifSilent: string;
  ifFailing: string;
}

/** An engine makes a round every minute, but from cron it need only come within the grace. */
export const localSilence = ({ channels }: Settings): number =>
  Math.max(3 * MINUTE, Math.min(...[...channels.values()].map(({ grace }) => grace)));

export async function isKeeperAlive(runtime: Runtime, silence = localSilence(runtime.settings)) {
  const heartbeat = await readHeartbeat(runtime.store);
  return heartbeat !== undefined && runtime.clock.now() - heartbeat.at <= silence;
}

export async function checkKeeper({ store, clock }: Runtime, keeper: KeeperProbe): Promise<Check> {
  const heartbeat = await readHeartbeat(store);
  if (!heartbeat) return failed('keeper', 'It has never made a round.', keeper.ifSilent);
  const age = Math.max(0, clock.now() - heartbeat.at);
  const last = `Its last round was ${span(age)} ago`;
  if (age > keeper.silence) return failed('keeper', `${last}.`, keeper.ifSilent);
  if (heartbeat.failed.length === 0) return passed('keeper', `${last}.`);
  return failed('keeper', `${last}, and failed on ${heartbeat.failed.join(', ')}.`, keeper.ifFailing);
}

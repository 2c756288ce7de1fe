import { kindOf, placeOf } from '../../destinations/index.ts';
import type { LoginMethod } from '../../destinations/kind.ts';
import type { Target } from '../../domain/schedule/channel.ts';
import { learnLimits } from '../../runtime/limits.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { channelNamed, type Settings } from '../../settings/schema.ts';
import type { Check } from './check.ts';
import type { Probes } from './doctor.ts';

/** A channel's destination that needs a secret, and its kind's way of logging in. */
export interface Remote {
  channel: string;
  target: Target;
  login: LoginMethod;
}

export const remoteChannels = ({ channels }: Settings): Remote[] =>
  [...channels.values()].flatMap(({ name, destination }) => {
    const { login } = kindOf(destination);
    return login ? { channel: name, target: destination, login } : [];
  });

/** Each place that needs a secret once, however many channels publish to it. */
export function remotesOf(settings: Settings): Remote[] {
  const keyOf = ({ target }: Remote) => `${target.service} ${placeOf(target)}`;
  return [...new Map(remoteChannels(settings).map((remote) => [keyOf(remote), remote])).values()];
}

export async function checkRemote(
  { channel, target, login }: Remote,
  runtime: Runtime,
  { secrets, flag }: Probes,
  dryRun: boolean,
): Promise<Check> {
  const diagnosis = await login.check(target, { secrets, clock: runtime.clock }, { dryRun, flag });
  const limits = diagnosis.status === 'ok' && !dryRun ? await refreshLimits(runtime, channel) : '';
  return { check: 'login', ...diagnosis, message: `${diagnosis.message} ${limits}`.trim() };
}

/** Asks the channel's server for its limits now, and gives a sentence on them if it has its own. */
export async function refreshLimits(runtime: Runtime, name: string): Promise<string> {
  const { limits } = (await learnLimits(runtime, channelNamed(runtime.settings, name), 0)).rules;
  const text = limits.learnt && limits.text?.measure('');
  return text ? `A post may have ${text.limit.toLocaleString('en')} ${text.unit}.` : '';
}

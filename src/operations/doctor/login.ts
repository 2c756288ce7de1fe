import { kindOf, placeOf } from '../../destinations/index.ts';
import type { LoginMethod } from '../../destinations/kind.ts';
import type { Target } from '../../domain/schedule/channel.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { Settings } from '../../settings/schema.ts';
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

export const checkRemote = async (
  { target, login }: Remote,
  { clock }: Runtime,
  { secrets, flag }: Probes,
  dryRun: boolean,
): Promise<Check> => ({
  check: 'login',
  ...(await login.check(target, { secrets, clock }, { dryRun, flag })),
});

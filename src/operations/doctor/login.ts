import { checkLogin } from '../../destinations/bluesky/account.ts';
import { loginStore } from '../../destinations/bluesky/login-store.ts';
import { keyedDestination } from '../../destinations/index.ts';
import type { Unavailable } from '../../destinations/port.ts';
import {
  type BlueskyTarget,
  credentialOf,
  placeOf,
  type RemoteTarget,
} from '../../domain/schedule/channel.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import type { Settings } from '../../settings/schema.ts';
import { type Check, failed, passed, warned } from './check.ts';
import type { Probes } from './doctor.ts';

/** Each place that needs a secret once, however many channels publish to it. */
export function remotesOf({ channels }: Settings): RemoteTarget[] {
  const keyOf = (target: RemoteTarget) => `${'service' in target ? target.service : ''} ${placeOf(target)}`;
  const targets = [...channels.values()].flatMap(({ destination }) =>
    destination.type === 'folder' ? [] : [[keyOf(destination), destination] as const],
  );
  return [...new Map(targets).values()];
}

export const accountsOf = (settings: Settings): BlueskyTarget[] =>
  remotesOf(settings).filter((target) => target.type === 'bluesky');

export async function checkRemote(
  target: RemoteTarget,
  runtime: Runtime,
  probes: Probes,
  dryRun: boolean,
): Promise<Check> {
  if (target.type === 'bluesky') return checkAccount(target, runtime, probes, dryRun);
  const place = placeOf(target);
  const result = await keyedDestination(target, { secrets: probes.secrets, clock: runtime.clock }).check();
  if (result.kind === 'checked') return passed('login', `${place}: ${result.finding}`);
  // Only on AWS does `login` store a token or a signing secret.
  const fix = probes.flag ? logInWith(probes) : `Set ${credentialOf(target).env}, here and for the engine.`;
  return shutOut(place, result, fix);
}

const logInWith = ({ flag }: Probes) => `Run \`slotline login${flag}\`.`;

const shutOut = (place: string, { cause, reason }: Unavailable, ifRefused: string): Check =>
  failed(
    'login',
    `${place}: ${reason}`,
    cause === 'login_failed' ? ifRefused : 'Check the service and the network, and try again.',
  );

async function checkAccount(
  target: BlueskyTarget,
  { clock }: Runtime,
  probes: Probes,
  dryRun: boolean,
): Promise<Check> {
  const { secrets } = probes;
  const account = placeOf(target);
  const logIn = logInWith(probes);
  // Even a look may renew the login, and the new one would have to be stored.
  if (dryRun) return warned('login', `${account} was not asked.`, 'Run this without --dry-run.');

  const result = await checkLogin(target, { secrets, clock });
  if (result.kind === 'unavailable') return shutOut(account, result, logIn);
  if (!result.active) return failed('login', `${account} is not active.`, 'Reactivate it in Bluesky.');

  const works = `${account} is logged in`;
  const password = await secrets.password(target);
  if ('missing' in password) {
    return warned('login', `${works}, but has no password for when that login lapses.`, password.missing);
  }
  return (await loginStore(target, secrets).wasRefused(password.found))
    ? warned('login', `${works}, but its password was refused, and is needed when that login lapses.`, logIn)
    : passed('login', `${works}.`);
}

import { isDeepStrictEqual } from 'node:util';
import { Failure } from '../../../domain/errors.ts';
import type { Secrets } from '../../../domain/ports.ts';
import type { Channel } from '../../../domain/schedule/channel.ts';
import { openAccount } from '../../../hosts/aws/admin/account.ts';
import {
  deployedSettings,
  findStack,
  type Stack,
  writableOnceDeployed,
} from '../../../hosts/aws/admin/stack.ts';
import { s3Media } from '../../../hosts/aws/media.ts';
import { isDenied } from '../../../hosts/aws/outside.ts';
import { awsRuntime } from '../../../hosts/aws/runtime.ts';
import { ssmSecrets } from '../../../hosts/aws/secrets.ts';
import { recallDeployment } from '../../../hosts/local/last-deployment.ts';
import { systemClock } from '../../../runtime/clock.ts';
import type { Observer, Runtime } from '../../../runtime/runtime.ts';
import { SETTINGS_FILE, tryReadSettings } from '../../../settings/file.ts';
import { DEFAULT_STACK, type Settings, type StackAddress } from '../../../settings/schema.ts';
import { feedAsDeployed, standInsFor } from '../../../settings/withheld.ts';
import type { Session } from '../session.ts';
import { warnIfElsewhere } from './place.ts';

export interface Connection {
  stack: Stack;
  runtime: Runtime;
  secrets: Secrets;
  /** How the local settings stand apart from the deployed ones, if they do. */
  drift?: string;
}

/** The account and the stack's name that a command is meant for. The local file says no more than that. */
export async function locate(session: Session) {
  const local = tryReadSettings(session.dir);
  const { stackName, region } = addressOf(session, local);
  return { local, account: await openAccount(region), name: session.stackName ?? stackName };
}

export async function connect(session: Session): Promise<Connection> {
  const { local, account, name } = await locate(session);
  const connection = await connectTo(session, await findStack(account, name));
  return { ...connection, drift: local && driftOf(local, connection.runtime.settings) };
}

/** All that it gives comes from the stack itself. */
export async function connectTo(session: Session, stack: Stack): Promise<Connection> {
  const { clock = systemClock } = session.terminal;
  warnIfElsewhere(session, { ...stack, stackName: stack.name });
  const settings = await deployedSettings(stack, clock);
  const { outputs: deployment, clients } = stack;
  const observer = leavingNotices(session.observer);
  const secrets = ssmSecrets(clients.ssm, deployment.SecretsPrefix, { clock });
  const runtime = awsRuntime({
    deployment,
    settings,
    clients,
    clock,
    observer,
    secrets: asFarAsAllowed(secrets),
    media: s3Media(stack.config),
  });
  return {
    stack,
    runtime: { ...runtime, store: writableOnceDeployed(runtime.store, stack) },
    secrets,
  };
}

/** Someone who may not read the logins counts as having none, and a preview then looks the account up in public. */
const asFarAsAllowed = (secrets: Secrets): Secrets => ({
  ...secrets,
  read: (name) =>
    secrets.read(name).catch((error: unknown) => (isDenied(error) ? undefined : Promise.reject(error))),
});

function addressOf({ dir, stackName }: Session, local: Settings | Failure | undefined): StackAddress {
  if (local && !(local instanceof Failure)) return local.aws;
  const last = recallDeployment(dir);
  if (last) return last;
  if (!local || stackName) return { stackName: DEFAULT_STACK };
  // The file may name another stack than the default, and a guess could change the wrong one.
  const message = 'To reach the stack without this file, name it with --stack.';
  throw new Failure('usage', [...local.problems, { code: 'usage', message }]);
}

function driftOf(local: Settings | Failure, deployed: Settings): string | undefined {
  if (local instanceof Failure) return `${SETTINGS_FILE} does not load.`;
  const changed = changedSettings(local, deployed);
  if (changed.length === 0) return undefined;
  return `${SETTINGS_FILE} differs from the deployed settings, in ${changed.slice(0, 10).join(', ')}.`;
}

const asDeployed = ({ destination, ...rest }: Channel) => ({
  ...rest,
  destination: { ...destination, ...standInsFor(destination) },
});

/** The channels and the other sections in which the two differ. */
export function changedSettings(local: Settings, deployed: Settings): string[] {
  const parts = ({ channels, feeds, ...rest }: Settings) =>
    new Map<string, unknown>([
      ...[...channels].map(([name, channel]) => [`channels.${name}`, asDeployed(channel)] as const),
      ['feeds', feeds.map(feedAsDeployed)],
      ...Object.entries(rest),
    ]);
  const [ours, theirs] = [parts(local), parts(deployed)];
  return [...new Set([...ours.keys(), ...theirs.keys()])].filter(
    (name) => !isDeepStrictEqual(ours.get(name), theirs.get(name)),
  );
}

const LEFT_FOR_KEEPER = new Error('The keeper sends it on.');

/** A breach that a command causes is shown at once, but stays in the outbox: the subscribers must hear of it too. */
const leavingNotices = (observer: Observer): Observer => ({
  ...observer,
  async notify(notice) {
    await observer.notify(notice);
    throw LEFT_FOR_KEEPER;
  },
  error(message, cause) {
    if (cause !== LEFT_FOR_KEEPER) observer.error(message, cause);
  },
});

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Failure } from '../../../domain/errors.ts';
import type { Secrets } from '../../../domain/ports.ts';
import { openAccount } from '../../../hosts/aws/admin/account.ts';
import {
  deployedSettings,
  findStack,
  type Stack,
  writableOnceDeployed,
} from '../../../hosts/aws/admin/stack.ts';
import { s3Media } from '../../../hosts/aws/media.ts';
import { awsRuntime } from '../../../hosts/aws/runtime.ts';
import { ssmSecrets } from '../../../hosts/aws/secrets.ts';
import { recallDeployment } from '../../../hosts/local/last-deployment.ts';
import { systemClock } from '../../../runtime/clock.ts';
import type { Observer, Runtime } from '../../../runtime/runtime.ts';
import { readSettings, SETTINGS_FILE } from '../../../settings/file.ts';
import { DEFAULT_STACK, type Settings, type StackAddress } from '../../../settings/schema.ts';
import type { Session } from '../session.ts';

export interface Connection {
  stack: Stack;
  runtime: Runtime;
  secrets: Secrets;
  /** How the local settings stand apart from the deployed ones, if they do. */
  drift?: string;
}

/** The local file only says which stack. Everything else comes from the stack itself. */
export async function connect(session: Session): Promise<Connection> {
  const { clock = systemClock } = session.terminal;
  const local = readLocal(session.dir);
  const { stackName, region } = addressOf(session, local);
  const stack = await findStack(await openAccount(region), session.stackName ?? stackName);
  const settings = await deployedSettings(stack, clock);
  const { outputs: deployment, clients } = stack;
  const observer = leavingNotices(session.observer);
  const runtime = awsRuntime({
    deployment,
    settings,
    clients,
    clock,
    observer,
    media: s3Media(stack.config),
  });
  return {
    stack,
    runtime: { ...runtime, store: writableOnceDeployed(runtime.store, stack) },
    secrets: ssmSecrets(clients.ssm, deployment.SecretsPrefix),
    drift: local && driftOf(local, settings),
  };
}

function readLocal(dir: string): Settings | Failure | undefined {
  try {
    return existsSync(join(dir, SETTINGS_FILE)) ? readSettings(dir).settings : undefined;
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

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
  const parts = ({ channels, ...rest }: Settings) =>
    new Map<string, unknown>([
      ...[...channels].map(([name, channel]) => [`channels.${name}`, channel] as const),
      ...Object.entries(rest),
    ]);
  const [ours, theirs] = [parts(local), parts(deployed)];
  const changed = [...new Set([...ours.keys(), ...theirs.keys()])].filter(
    (name) => !isDeepStrictEqual(ours.get(name), theirs.get(name)),
  );
  if (changed.length === 0) return undefined;
  return `${SETTINGS_FILE} differs from the deployed settings, in ${changed.slice(0, 10).join(', ')}.`;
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

import { hasFullAccess, tryPassword } from '../../../destinations/bluesky/account.ts';
import { loginStore } from '../../../destinations/bluesky/login-store.ts';
import { keyedDestination } from '../../../destinations/index.ts';
import { Failure } from '../../../domain/errors.ts';
import { notifierCredential, notifierName } from '../../../domain/notices/notifier.ts';
import {
  type BlueskyTarget,
  credentialOf,
  type KeyedTarget,
  placeOf,
  type RemoteTarget,
} from '../../../domain/schedule/channel.ts';
import { databaseFile } from '../../../hosts/local/data-folder.ts';
import { recallDeployment } from '../../../hosts/local/last-deployment.ts';
import { remotesOf } from '../../../operations/doctor/login.ts';
import { readSettings } from '../../../settings/file.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { Outcome } from '../define.ts';
import type { Session } from '../session.ts';
import { tryNotifier } from './notifiers.ts';
import { readPassword } from './password.ts';

interface Options {
  channel?: string;
  local?: boolean;
  dryRun?: boolean;
}

export async function login(
  session: Session,
  { channel, local = false, dryRun = false }: Options,
): Promise<Outcome> {
  if (local && session.aws) throw new Failure('usage', 'Give --aws or --local, not both.');
  if (session.aws) await session.start();
  else if (!local && isMeantForAws(session.dir)) await connectByDefault(session);

  const { runtime, stack } = session;
  const target =
    runtime.settings.notify.find((each) => notifierName(each) === channel) ??
    chooseAccount(runtime.settings, channel);
  const credential = 'name' in target ? notifierCredential(target) : credentialOf(target);
  const { password, from } = await readPassword(session.terminal, credential);
  const { about, verdict, keepLogin }: Trial =
    'name' in target
      ? await tryNotifier(session, target, password, dryRun)
      : await tryDestination(session, target, password, from);

  const storedIn = stack ? 'ssm' : keepLogin ? 'local' : null;
  const outcome = (location: string | null, ...lines: string[]): Outcome => ({
    json: { ...about, storedIn, location, dryRun },
    text: () => [verdict, ...lines].join('\n'),
  });
  if (dryRun) return outcome(null);

  const { name, env } = credential;
  if (stack) {
    const { storePassword } = await import('../../../hosts/aws/admin/password.ts');
    const parameter = await storePassword(stack, name, password);
    await keepLogin?.();
    return outcome(parameter, `It is stored on AWS, in ${stack.region}, as the SecureString ${parameter}.`);
  }
  if (!keepLogin) return outcome(null, `Nothing is stored on this machine. Set ${env} for the engine.`);
  await keepLogin();
  const file = databaseFile(session.dir);
  return outcome(
    file,
    `The login is stored on this machine, in ${file}. The password is not: with ${env} set, the engine can log in again if that login lapses.`,
  );
}

/** What came of trying a secret that was not refused. */
interface Trial {
  about: object;
  verdict: string;
  keepLogin?: () => Promise<void>;
}

const tryDestination = (session: Session, target: RemoteTarget, password: string, from: string) =>
  target.type === 'bluesky'
    ? tryBluesky(session, target, password, from)
    : tryKeyed(session, target, password);

async function tryBluesky(
  session: Session,
  target: BlueskyTarget,
  password: string,
  from: string,
): Promise<Trial> {
  const checked = await tryPassword(target, password);
  if (hasFullAccess(checked)) {
    session.warn("That is the account's main password. An app password is safer, and can be revoked.");
  }
  return {
    about: { handle: target.handle, did: checked.did },
    verdict: `The password from ${from} works for @${target.handle}.`,
    // There are few logins to be had in a day.
    keepLogin: () => loginStore(target, session.secrets).replace(checked),
  };
}

async function tryKeyed({ runtime: { clock } }: Session, target: KeyedTarget, found: string): Promise<Trial> {
  const result = await keyedDestination(target, {
    clock,
    secrets: { password: async () => ({ found }) },
  }).check();
  if (result.kind === 'checked') return { about: { place: placeOf(target) }, verdict: result.finding };
  throw new Failure(
    result.cause === 'login_failed' ? 'refused' : 'outside',
    `${result.reason} Nothing was stored.`,
  );
}

/** It has been deployed from here, or its settings have an `aws` section. */
const isMeantForAws = (dir: string): boolean =>
  recallDeployment(dir) !== undefined || 'aws' in Object(readSettings(dir).source);

async function connectByDefault(session: Session): Promise<void> {
  await session.connect().catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    const message = 'This folder is set up for AWS. For a login on this machine, add --local.';
    throw new Failure(error.kind, [...error.problems, { message }], { cause: error.cause });
  });
}

/** One at a time: channels often share the default variable, and a password must reach only its own service. */
function chooseAccount(settings: Settings, name: string | undefined): RemoteTarget {
  const channels = [...settings.channels.values()].filter(({ destination }) => destination.type !== 'folder');
  const notifiers = settings.notify.map(notifierName);
  if (channels.length + notifiers.length === 0)
    throw new Failure('usage', 'Every channel writes to a folder, so none needs a login.');
  const [only, another] = remotesOf(settings);
  const target = name === undefined ? !another && only : settings.channels.get(name)?.destination;
  if (target && target.type !== 'folder') return target;
  // What was given is not repeated, since it may be the password.
  const names = channels
    .slice(0, 20)
    .map((channel) => channel.name)
    .concat(notifiers)
    .join(', ');
  const what = notifiers.length > 0 ? 'these' : 'these channels';
  throw new Failure('usage', `Name one of ${what}: ${names}. A password is never an argument.`);
}

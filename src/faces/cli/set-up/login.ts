import type { Trial } from '../../../destinations/kind.ts';
import { Failure } from '../../../domain/errors.ts';
import { notifierCredential, notifierName } from '../../../domain/notices/notifier.ts';
import { databaseFile } from '../../../hosts/local/data-folder.ts';
import { recallDeployment } from '../../../hosts/local/last-deployment.ts';
import { type Remote, refreshLimits, remoteChannels, remotesOf } from '../../../operations/doctor/login.ts';
import { readSettings } from '../../../settings/file.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { Outcome } from '../define.ts';
import type { Session } from '../session.ts';
import { tryNotifier } from './notifiers.ts';
import { readPassword } from './password.ts';
import { wholeTarget } from './withheld.ts';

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
  const chosen =
    runtime.settings.notify.find((each) => notifierName(each) === channel) ??
    (await withWholeTarget(session, chooseAccount(runtime.settings, channel)));
  const credential = 'name' in chosen ? notifierCredential(chosen) : chosen.login.credential(chosen.target);
  const { password, from } = await readPassword(session.terminal, credential);
  const access = { secrets: session.secrets, clock: runtime.clock };
  const { about, verdict, warning, keepLogin }: Trial =
    'name' in chosen
      ? await tryNotifier(session, chosen, password, dryRun)
      : await chosen.login.trySecret(chosen.target, { value: password, from }, access);
  if (warning) session.warn(warning);
  const limits = 'target' in chosen && !dryRun ? await refreshLimits(runtime, chosen.channel) : '';

  const storedIn = stack ? 'ssm' : keepLogin ? 'local' : null;
  const outcome = (location: string | null, ...lines: string[]): Outcome => ({
    json: { ...about, storedIn, location, dryRun },
    text: () => [verdict, limits, ...lines].filter(Boolean).join('\n'),
  });
  if (dryRun) return outcome(null);

  const { name, env } = credential;
  if (stack) {
    const { storePassword, storeWithheld } = await import('../../../hosts/aws/admin/password.ts');
    if ('target' in chosen) await storeWithheld(stack, [chosen.target]);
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

const withWholeTarget = async (session: Session, remote: Remote): Promise<Remote> => ({
  ...remote,
  target: await wholeTarget(session, remote.target),
});

/** It has been deployed from here, or its settings have an `aws` section. */
const isMeantForAws = (dir: string): boolean =>
  recallDeployment(dir) !== undefined || 'aws' in Object(readSettings(dir).source);

async function connectByDefault(session: Session): Promise<void> {
  await session.connect().catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    const message = 'This folder is set up for AWS. For a login on this machine, add --local.';
    throw new Failure(error.kind, [...error.problems, { code: 'usage', message }], { cause: error.cause });
  });
}

/** One at a time: channels often share the default variable, and a password must reach only its own service. */
function chooseAccount(settings: Settings, name: string | undefined): Remote {
  const channels = remoteChannels(settings);
  const notifiers = settings.notify.map(notifierName);
  if (channels.length + notifiers.length === 0)
    throw new Failure('usage', "No channel's destination needs a login.");
  const [only, another] = remotesOf(settings);
  const remote = name === undefined ? !another && only : channels.find(({ channel }) => channel === name);
  if (remote) return remote;
  // What was given is not repeated, since it may be the password.
  const names = channels
    .slice(0, 20)
    .map(({ channel }) => channel)
    .concat(notifiers)
    .join(', ');
  const what = notifiers.length > 0 ? 'these' : 'these channels';
  throw new Failure('usage', `Name one of ${what}: ${names}. A password is never an argument.`);
}

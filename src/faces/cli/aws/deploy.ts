import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { checkDeployable } from '../../../../infra/deployable.ts';
import { Failure } from '../../../domain/errors.ts';
import {
  type Account,
  environmentOf,
  lacksBootstrap,
  openAccount,
} from '../../../hosts/aws/admin/account.ts';
import { withAdvice } from '../../../hosts/aws/admin/advice.ts';
import { identityOf } from '../../../hosts/aws/admin/identity.ts';
import { invokeKeeper } from '../../../hosts/aws/admin/keeper.ts';
import { neverDeployed, ownStack } from '../../../hosts/aws/admin/own-stack.ts';
import { storeFeedAddresses, storeWithheld } from '../../../hosts/aws/admin/password.ts';
import { removeRolledBack } from '../../../hosts/aws/admin/removal.ts';
import { findStack, outputsOf, type Stack } from '../../../hosts/aws/admin/stack.ts';
import { mendSubscription } from '../../../hosts/aws/admin/subscription.ts';
import { rememberDeployment } from '../../../hosts/local/last-deployment.ts';
import { attempt } from '../../../operations/doctor/check.ts';
import { checkStock } from '../../../operations/doctor/stock.ts';
import { systemClock } from '../../../runtime/clock.ts';
import { readSettings } from '../../../settings/file.ts';
import type { Settings } from '../../../settings/schema.ts';
import { targetsOf } from '../../../settings/withheld.ts';
import type { Outcome } from '../define.ts';
import type { Session } from '../session.ts';
import { connectTo } from './connect.ts';
import { rehearse } from './dry-run.ts';
import { nextSteps } from './next-steps.ts';
import { describePlace, warnIfElsewhere } from './place.ts';

interface Options {
  dryRun?: boolean;
  offline?: boolean;
  bootstrap?: boolean;
  out?: string;
}

export async function deploy(
  session: Session,
  { dryRun = false, offline = false, bootstrap = false, out }: Options,
): Promise<Outcome> {
  const { settings, source } = readSettings(session.dir);
  checkDeployable(source);
  const { stackName, email } = settings.aws;
  if (session.stackName && session.stackName !== stackName) {
    throw new Failure(
      'usage',
      `The settings are for the stack ${stackName}. To deploy another, set aws.stackName.`,
    );
  }
  if (offline && !dryRun) throw new Failure('usage', 'Only a dry run can be offline. Add --dry-run.');
  if (!email) session.warn('aws.email is not set, so a breach will be emailed to nobody.');

  const assembly = out ? resolve(session.terminal.cwd, out) : mkdtempSync(join(tmpdir(), 'slotline-'));
  // The CDK takes a second or two to load, so every refusal comes before this.
  const synthesise = async () => (await import('./synthesise.ts')).synthesise(assembly, source);
  try {
    if (dryRun) {
      const { file, template } = await synthesise();
      return await rehearse(session, settings, { template, file: out ? file : null, offline });
    }
    const target = await readyAccount(session, settings, bootstrap);
    await synthesise();
    if (bootstrap) await cdk(session, target.account, assembly, ['bootstrap']);
    // First, or new functions would look for it in vain. A new stack gets it from `login`, so a rollback leaves nothing.
    if (target.isLive) await storeWithheld(await findStack(target.account, stackName), targetsOf(settings));
    await handToDeployer(session, target.account, stackName, assembly);
    return await finish(session, settings, target);
  } finally {
    if (!out) rmSync(assembly, { recursive: true, force: true });
  }
}

async function readyAccount(session: Session, { aws }: Settings, willBootstrap: boolean) {
  const account = await openAccount(aws.region);
  const identity = await identityOf(account);
  const place = { stackName: aws.stackName, region: account.region, account: identity.account };
  const found = await ownStack(account, aws.stackName);
  if (!willBootstrap && (await lacksBootstrap(account))) {
    throw new Failure(
      'outside',
      `The account ${identity.account} is not bootstrapped for the CDK in ${account.region}. Run \`slotline deploy --bootstrap\` as an administrator, once.`,
    );
  }
  warnIfElsewhere(session, place);
  session.terminal.stderr.write(`Deploying ${describePlace(place)}, as ${identity.arn}.\n`);
  const outputs = found ? outputsOf(found) : {};
  return { account, place, formerEmail: outputs.AlarmEmail, isLive: outputs.SecretsPrefix !== undefined };
}

async function handToDeployer(session: Session, account: Account, stackName: string, assembly: string) {
  const { clock = systemClock } = session.terminal;
  async function clearFailedStart() {
    const found = await ownStack(account, stackName);
    if (found && neverDeployed(found)) await removeRolledBack(account, stackName, clock);
  }
  // An earlier try may have been interrupted, and the deployer would drop its stack and leave its tables.
  await orWarn(session, clearFailedStart);
  try {
    // Asking for this stack is asking for its roles, and a script has nobody to put the question to.
    await cdk(session, account, assembly, ['deploy', '--require-approval', 'never', '--progress', 'events']);
  } catch (error) {
    await clearFailedStart().catch((second: unknown) => {
      if (!(error instanceof Failure && second instanceof Failure)) throw second;
      error.problems.push(...withAdvice(second).problems);
    });
    throw error;
  }
}

/** Sees to what CloudFormation does not. Until the keeper's next round, the schedules would follow the old settings. */
async function finish(
  session: Session,
  settings: Settings,
  { account, place, formerEmail }: Awaited<ReturnType<typeof readyAccount>>,
): Promise<Outcome> {
  rememberDeployment(session.dir, place);
  const done = `Deployed ${describePlace(place)}.`;
  try {
    const stack = await findStack(account, place.stackName);
    await storeFeedAddresses(stack, settings.feeds);
    await orWarn(session, () => mendSubscription(stack, settings.aws.email, formerEmail));
    await invokeKeeper(stack);
    await warnOfLostStock(session, stack);
    const next = await nextSteps(stack, settings);
    const { name, region, outputs } = stack;
    return {
      json: { stack: name, region, account: place.account, outputs, next, dryRun: false },
      text: () =>
        [
          `${done} Its slots are scheduled. Next:`,
          ...next.map((step, index) => `  ${index + 1}. ${step}`),
        ].join('\n'),
    };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    throw new Failure(error.kind, `${done} ${withAdvice(error).message}`, { details: { deployed: true } });
  }
}

/** For work beside the deployment, which needs permissions of its own and is no reason to stop. */
const orWarn = (session: Session, work: () => Promise<void>) =>
  work().catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    session.warn(withAdvice(error).message);
  });

async function cdk({ terminal }: Session, account: Account, assembly: string, args: string[]): Promise<void> {
  if (!terminal.cdk) throw new Failure('usage', 'Only the `slotline` command itself can deploy.');
  const code = await terminal.cdk([...args, '--app', assembly, '--no-notices'], {
    // Away from the user's folder, where a cdk.json of their own would be obeyed.
    cwd: assembly,
    env: {
      CDK_DISABLE_CLI_TELEMETRY: 'true',
      CDK_DISABLE_VERSION_CHECK: 'true',
      ...terminal.env,
      ...(await environmentOf(account)),
    },
    output: terminal.stderr,
  });
  if (code === 0) return;
  throw new Failure(
    'outside',
    `\`cdk ${args[0]}\` failed, for the reason that it gives above. It is safe to run this again.`,
  );
}

/** The keeper sends a message too, but whoever changed the settings is here now, and the topic may have no reader. */
async function warnOfLostStock(session: Session, stack: Stack): Promise<void> {
  const checks = await attempt('stock', async () =>
    checkStock((await connectTo(session, stack)).runtime, ' --aws'),
  );
  for (const { status, message, fix } of checks) {
    session.warn(
      status === 'fail' ? `What the settings do to the stock is not known. ${message}` : `${message} ${fix}`,
    );
  }
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { checkDeployable } from '../../../../infra/deployable.ts';
import { Failure } from '../../../domain/errors.ts';
import { type Account, lacksBootstrap, openAccount } from '../../../hosts/aws/admin/account.ts';
import { withAdvice } from '../../../hosts/aws/admin/advice.ts';
import { invokeKeeper } from '../../../hosts/aws/admin/keeper.ts';
import { checkIsOurs, findStack } from '../../../hosts/aws/admin/stack.ts';
import { rememberDeployment } from '../../../hosts/local/last-deployment.ts';
import { readSettings } from '../../../settings/file.ts';
import type { StackAddress } from '../../../settings/schema.ts';
import type { Outcome } from '../define.ts';
import type { Session } from '../session.ts';
import { nextSteps } from './next-steps.ts';

interface Options {
  dryRun?: boolean;
  bootstrap?: boolean;
  out?: string;
}

export async function deploy(
  session: Session,
  { dryRun = false, bootstrap = false, out }: Options,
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
  if (!email) session.warn('aws.email is not set, so a breach will be emailed to nobody.');

  const account = dryRun ? undefined : await readyAccount(settings.aws, bootstrap);

  const assembly = out ? resolve(session.terminal.cwd, out) : mkdtempSync(join(tmpdir(), 'slotline-'));
  try {
    // The CDK takes a second or two to load, so every refusal comes first.
    const { template, resources } = (await import('./synthesise.ts')).synthesise(assembly, source);
    if (!account) {
      const kept = out ? ` Its template is ${template}.` : '';
      return {
        json: { stack: stackName, resources, template: out ? template : null, dryRun },
        text: () => `The stack ${stackName} would have ${resources} resources.${kept}`,
      };
    }
    if (bootstrap) await cdk(session, account, assembly, ['bootstrap']);
    // Asking for this stack is asking for its roles, and a script has nobody to put the question to.
    await cdk(session, account, assembly, ['deploy', '--require-approval', 'never', '--progress', 'events']);
  } finally {
    if (!out) rmSync(assembly, { recursive: true, force: true });
  }

  rememberDeployment(session.dir, { stackName, region: account.region });
  const done = `Deployed ${stackName} in ${account.region}.`;
  const stack = await reconcile(account, stackName).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    throw new Failure(error.kind, `${done} ${withAdvice(error).message}`, { details: { deployed: true } });
  });
  const next = await nextSteps(stack, settings);
  return {
    json: { stack: stackName, region: stack.region, outputs: stack.outputs, next, dryRun },
    text: () =>
      [
        `${done} Its slots are scheduled. Next:`,
        ...next.map((step, index) => `  ${index + 1}. ${step}`),
      ].join('\n'),
  };
}

async function readyAccount({ stackName, region }: StackAddress, willBootstrap: boolean): Promise<Account> {
  const account = await openAccount(region);
  await checkIsOurs(account, stackName);
  if (willBootstrap || !(await lacksBootstrap(account))) return account;
  throw new Failure(
    'outside',
    `This account is not bootstrapped for the CDK in ${account.region}. Run \`slotline deploy --bootstrap\` as an administrator, once.`,
  );
}

/** The keeper would come round by itself, but until then the schedules would follow the old settings. */
async function reconcile(account: Account, stackName: string) {
  const stack = await findStack(account, stackName);
  await invokeKeeper(stack);
  return stack;
}

async function cdk(
  { terminal }: Session,
  { region }: Account,
  assembly: string,
  args: string[],
): Promise<void> {
  if (!terminal.cdk) throw new Failure('usage', 'Only the `slotline` command itself can deploy.');
  const code = await terminal.cdk([...args, '--app', assembly, '--no-notices'], {
    // Away from the user's folder, where a cdk.json of their own would be obeyed.
    cwd: assembly,
    env: {
      CDK_DISABLE_CLI_TELEMETRY: 'true',
      CDK_DISABLE_VERSION_CHECK: 'true',
      ...terminal.env,
      AWS_REGION: region,
    },
    output: terminal.stderr,
  });
  if (code === 0) return;
  throw new Failure(
    'outside',
    `\`cdk ${args[0]}\` failed, for the reason that it gives above. It is safe to run this again.`,
  );
}

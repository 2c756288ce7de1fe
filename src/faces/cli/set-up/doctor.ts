import { Failure } from '../../../domain/errors.ts';
import { type Check, passed, warned } from '../../../operations/doctor/check.ts';
import { examine, type Probes } from '../../../operations/doctor/doctor.ts';
import { localSilence } from '../../../operations/doctor/keeper.ts';
import type { Outcome } from '../define.ts';
import { counted } from '../render/printer.ts';
import type { Session } from '../session.ts';
import { type Output, paint, plain } from '../terminal.ts';
import { checkNotifiers } from './notifiers.ts';

interface Options {
  canary?: boolean;
  repair?: boolean;
  notify?: boolean;
  dryRun?: boolean;
}

export async function doctor(
  session: Session,
  { canary = false, repair = false, notify = false, dryRun = false }: Options,
): Promise<Outcome> {
  if (canary && !session.aws) throw new Failure('usage', 'The canary tests a deployed stack. Add --aws.');
  const checks = await (session.aws ? onAws : onThisMachine)(session, { canary, repair, notify, dryRun });
  checks.push(...(await checkNotifiers(session, { sendTest: notify && !dryRun })));
  if (notify && session.runtime.settings.notify.length === 0)
    checks.push(warned('notify', 'There is no notifier to try.', 'List one under `notify` in the settings.'));
  const { stdout } = session.terminal;
  const failures = checks.filter(({ status }) => status === 'fail');
  if (failures.length === 0) return { json: { checks, dryRun }, text: () => checksText(stdout, checks) };

  if (session.json) {
    const problems = failures.map(({ check, message, fix }) => ({
      code: 'check_failed',
      check,
      message: `${message} ${fix}`,
    }));
    throw new Failure('outside', problems, { details: { checks, dryRun } });
  }
  stdout.write(`${checksText(stdout, checks)}\n`);
  throw new Failure('outside', `${counted(failures.length, 'check')} failed.`);
}

async function onThisMachine(session: Session, options: Required<Options>): Promise<Check[]> {
  await session.start();
  const { runtime, secrets, workspace } = session;
  const probes: Probes = {
    secrets,
    flag: '',
    isSet: async ({ name, at }) => workspace.executions.wakeOf(name) === at,
    keeper: {
      silence: localSilence(runtime.settings),
      ifSilent: 'Start `slotline run`, or have cron run `slotline run --once`.',
      ifFailing: 'Read what `slotline run` has printed.',
    },
  };
  const settings = passed(
    'settings',
    `They load, with ${counted(runtime.settings.channels.size, 'channel')}.`,
  );
  return [settings, ...(await examine(runtime, probes, options))];
}

async function onAws(session: Session, options: Required<Options>): Promise<Check[]> {
  const { stack, runtime, secrets, drift } = await session.connect();
  const { awsProbes, checkStack } = await import('../../../hosts/aws/admin/checks.ts');
  const flag = session.stackName ? ` --stack ${session.stackName}` : ' --aws';
  const checks = [
    drift
      ? warned('settings', drift, 'The deployed settings apply, until `slotline deploy`.')
      : passed(
          'settings',
          `The deployed ones load, with ${counted(runtime.settings.channels.size, 'channel')}.`,
        ),
    ...(await examine(runtime, awsProbes(stack, secrets, flag), options)),
    ...(await checkStack(stack, runtime.settings.aws.email, options.repair && !options.dryRun)),
  ];
  if (!options.canary) return checks;
  if (options.dryRun) return [...checks, warned('canary', 'It was not run.', 'Run this without --dry-run.')];
  const { runCanary } = await import('../../../hosts/aws/admin/canary.ts');
  const say = (progress: string) => void session.terminal.stderr.write(`${progress}\n`);
  return [...checks, ...(await runCanary(stack, runtime, say))];
}

const COLOURS = { ok: 'green', warn: 'yellow', fail: 'red' } as const;

function checksText(output: Output, checks: Check[]): string {
  const width = Math.max(...checks.map(({ check }) => check.length));
  const line = ({ check, status, message, fix }: Check) =>
    `${paint(output, COLOURS[status], status.padEnd(4))}  ${check.padEnd(width)}  ${plain(fix ? `${message} Fix: ${fix}` : message)}`;
  return checks.map(line).join('\n');
}

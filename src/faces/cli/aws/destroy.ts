import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { Failure } from '../../../domain/errors.ts';
import { isPaused } from '../../../domain/schedule/channel.ts';
import { rfc3339 } from '../../../domain/time.ts';
import { neverDeployed, ownStack } from '../../../hosts/aws/admin/own-stack.ts';
import {
  awaitRemoval,
  listSecrets,
  namesOf,
  removeData,
  removeRolledBack,
  removeSecrets,
  startRemoval,
} from '../../../hosts/aws/admin/removal.ts';
import { findStack } from '../../../hosts/aws/admin/stack.ts';
import { forgetDeployment } from '../../../hosts/local/last-deployment.ts';
import { exportTo } from '../../../operations/backup/export.ts';
import { pause, resume } from '../../../operations/channels/pause.ts';
import { systemClock } from '../../../runtime/clock.ts';
import type { Runtime } from '../../../runtime/runtime.ts';
import { Transaction } from '../../../store/engine/transaction.ts';
import { readChannelState } from '../../../store/rows/channels.ts';
import { isDeploymentOutdated } from '../../../store/rows/heartbeat.ts';
import type { Outcome } from '../define.ts';
import { exportText } from '../render/backup.ts';
import { counted } from '../render/printer.ts';
import type { Session } from '../session.ts';
import type { Terminal } from '../terminal.ts';
import { connectTo, locate } from './connect.ts';
import { describePlace, lastDeployedElsewhere } from './place.ts';

interface Options {
  yes?: boolean;
  export?: string;
  deleteData?: boolean;
  dryRun?: boolean;
}

/** Pauses, exports, asks, and then removes. If it stops short of removing, the channels run again. */
export async function destroy(session: Session, options: Options): Promise<Outcome> {
  const { yes = false, deleteData = false, dryRun = false } = options;
  const { terminal } = session;
  const { clock = systemClock, stderr } = terminal;
  const { account, name } = await locate(session);
  const found = await ownStack(account, name);
  if (found && neverDeployed(found)) {
    if (!dryRun) await removeRolledBack(account, name, clock);
    const text = () =>
      `${dryRun ? 'This would remove' : 'Removed'} what a failed first deployment left of ${name}.`;
    return { json: { stack: name, region: account.region, export: null, kept: null, dryRun }, text };
  }

  const stack = await findStack(account, name);
  const runtime = {
    ...(await connectTo(session, stack)).runtime,
    face: 'aws',
    actor: 'slotline destroy',
  } as const;
  const place = { stackName: name, region: stack.region, account: stack.account };
  const { SlotTable, QueueTable, ImageBucket } = stack.outputs;
  const data = { tables: [SlotTable, QueueTable], buckets: [ImageBucket] };
  const secrets = await listSecrets(stack);
  const what = `the stack ${describePlace(place)}, with its schedules and ${counted(secrets.length, 'secret')}`;
  const dataIs = (deleted: string) =>
    `The tables and the bucket ${deleteData ? deleted : 'stay'}: ${namesOf(data)}.`;
  const json = {
    stack: name,
    region: stack.region,
    account: stack.account,
    secrets,
    kept: deleteData ? null : data,
    dryRun,
  };
  if (dryRun) {
    return {
      json: { ...json, export: null },
      text: () => `This would remove ${what}.\n${dataIs('would be deleted')}`,
    };
  }

  const stamp = rfc3339(clock.now()).replace(/[-:]|\.\d+/g, '');
  const file = options.export
    ? resolve(terminal.cwd, options.export)
    : resolve(session.dir, `${name}-${stamp}.jsonl`);
  const paused: string[] = [];
  try {
    for await (const channel of pauseRunning(session, runtime)) paused.push(channel);
    const exported = await exportTo(runtime, { file });
    for (const warning of exported.warnings) session.warn(warning);
    stderr.write(
      `${exportText(exported)}\nAbout to remove ${what}.\n${dataIs('will be deleted for good')}\n`,
    );
    if (!yes && (await ask(terminal, `Type ${name} to go on: `)) !== name) {
      throw new Failure(
        'refused',
        `Nothing was removed, and the channels are as they were. To go ahead, type the stack's name or give --yes.`,
      );
    }
    await startRemoval(stack, name);
  } catch (error) {
    for (const channel of paused) await resume(runtime, { channel });
    throw error;
  }

  // At once, since a command that is interrupted during the wait could not find them again.
  await removeSecrets(stack, secrets, clock);
  stderr.write('Waiting for CloudFormation, which takes a few minutes.\n');
  await awaitRemoval(stack, name, clock);
  // Until it was removed, a function could still store a login.
  await removeSecrets(stack, await listSecrets(stack), clock);
  if (!lastDeployedElsewhere(session.dir, place)) forgetDeployment(session.dir);
  if (deleteData) await removeData(stack, data, clock);
  return {
    json: { ...json, export: file },
    text: () =>
      [
        `Removed ${what}.`,
        dataIs('are deleted'),
        `\`slotline restore ${file}\` brings the stock and its history back, here or with --aws.`,
        'Revoke its app passwords and tokens where they were made.',
      ].join('\n'),
  };
}

/** Gives each channel as it pauses it. */
async function* pauseRunning(session: Session, runtime: Runtime): AsyncGenerator<string> {
  if (await isDeploymentOutdated(runtime.store)) {
    session.warn(
      'The stack runs an earlier Slotline, which this one cannot pause. A post may go out after the export.',
    );
    return;
  }
  for (const channel of runtime.settings.channels.keys()) {
    if (isPaused(await readChannelState(new Transaction(runtime.store), channel))) continue;
    const { warnings } = await pause(runtime, { channel });
    for (const warning of warnings) if (warning.code === 'send_begun') session.warn(warning);
    yield channel;
  }
  session.terminal.stderr.write(
    'Every channel is paused. If you interrupt this, run `slotline resume --aws`.\n',
  );
}

async function ask({ stdin, stderr }: Terminal, question: string): Promise<string | undefined> {
  if (!stdin) return undefined;
  stderr.write(question);
  const lines = createInterface({ input: stdin, terminal: false });
  const { value } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return value?.trim();
}

import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { Failure, messageOf } from '../../src/domain/errors.ts';
import { openAccount } from '../../src/hosts/aws/admin/account.ts';
import { describeStack } from '../../src/hosts/aws/admin/stack.ts';
import { hostedAccount, sandboxAccount } from './bluesky.ts';
import { confineToEmulator } from './endpoint.ts';
import { commandIn, installCheckout, installLastRelease } from './packages.ts';
import { runSteps } from './run-steps.ts';
import { Site } from './site.ts';
import type { Channels } from './step.ts';
import { STEPS } from './steps/index.ts';

const options = new Command('npm run test:stack --')
  .description('Deploys to the emulator at AWS_ENDPOINT_URL, uses the stack as a user would, and removes it.')
  .option('--real-account', 'use your AWS account instead, which is billed, and post to STACK_TEST_HANDLE')
  .option('--current <dir>', 'the built package to test, in place of installing this checkout')
  .option('--earlier <dir>', 'the built release to upgrade from, in place of installing it from git')
  .option('--install <dir>', 'only install those two there, for a run that has no network')
  .parse()
  .opts<{ realAccount?: boolean; current?: string; earlier?: string; install?: string }>();

const packagesIn = (folder: string) => ({
  current: options.current ?? installCheckout(folder),
  earlier: options.earlier ?? installLastRelease(folder),
});

async function testStack(): Promise<boolean> {
  const emulator = options.realAccount ? undefined : confineToEmulator(process.env);
  const bluesky = emulator ? await sandboxAccount() : hostedAccount(process.env);
  const account = await openAccount(undefined);
  const scratch = mkdtempSync(join(tmpdir(), 'slotline-stack-'));
  console.log(`Working in ${scratch}, which is kept if a step fails.`);
  const { current, earlier } = packagesIn(scratch);
  // The strictest that a user may have. It reaches the functions' files.
  process.umask(0o077);

  const sites: Site[] = [];
  function newSite(name: string, channels: Channels): Site {
    const site = new Site(scratch, `${name}-${randomBytes(3).toString('hex')}`, commandIn(current), bluesky);
    site.configure(channels);
    sites.push(site);
    return site;
  }
  const site = newSite('SlotlineTest', Object.assign({}, ...STEPS.flat().map(({ channels }) => channels)));
  const stage = { site, newSite, earlierCommand: commandIn(earlier), bluesky, emulator };
  const passed = await runSteps(STEPS, stage, console.log);

  for (const each of sites) {
    each.command = commandIn(current);
    try {
      if (await describeStack(account, each.stackName)) await each.run('destroy', '--yes', '--delete-data');
    } catch (error) {
      console.error(`The stack ${each.stackName} may be left. ${messageOf(error)}`);
    }
  }
  await bluesky.close();
  if (passed) rmSync(scratch, { recursive: true });
  return passed;
}

try {
  if (options.install) {
    const { current, earlier } = packagesIn(resolve(options.install));
    console.log(`Now run it with --current ${current} --earlier ${earlier}`);
  } else if (!(await testStack())) process.exitCode = 1;
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}

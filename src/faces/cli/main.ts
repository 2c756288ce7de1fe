#!/usr/bin/env node
import module from 'node:module';
import { runCli } from './program.ts';
import { standardOutput } from './standard-output.ts';

// Node 20 has no such cache.
module.enableCompileCache?.();

// There is nowhere to report that this has failed, and the work must go on.
process.stderr.on('error', () => {});

// On Node 20 the AWS SDK warns of its own later releases at every start, and this package pins an earlier one.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';

process.exitCode = await runCli(process.argv.slice(2), {
  cwd: process.cwd(),
  env: process.env,
  get stdin() {
    return process.stdin;
  },
  stdout: standardOutput(),
  stderr: process.stderr,
  // V8 would grow its nursery to some 200 MB. Without that, a third of the time goes on collecting garbage.
  saveMemory: () => process.getBuiltinModule('node:v8').setFlagsFromString('--semi-space-growth-factor=1'),
  cdk: async (...args) => (await import('./aws/cdk.ts')).runCdk(...args),
});

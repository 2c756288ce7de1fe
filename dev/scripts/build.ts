import { execFile } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { bundleFunctions } from '../../infra/bundle.ts';
import { bundleCommand, bundleConstruct } from './bundle-command.ts';
import { bundleConsole } from './bundle-console.ts';

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));
const tsc = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));

rmSync('dist', { recursive: true, force: true });
const [sizes] = await Promise.all([
  bundleFunctions('dist/functions'),
  bundleConsole('dist/console'),
  // One level down, like dist/infra, since the construct in it finds its files by relative paths.
  bundleCommand('dist/cli'),
  bundleConstruct('dist/infra'),
  promisify(execFile)(process.execPath, [tsc, '--project', 'tsconfig.build.json']),
]);
cpSync('statemachines', 'dist/statemachines', { recursive: true });
chmodSync('dist/cli/main.js', 0o755);

// Not on stdout, where it would spoil the output of `npm pack --json`.
const functions = Object.entries(sizes).map(([name, bytes]) => `${name} ${Math.round(bytes / 1000)} kB`);
console.error(`Built dist/. Functions: ${functions.join(', ')}.`);

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import type { Cdk } from '../terminal.ts';

/** The copy that came with this package, whose version suits the templates that it makes. */
export const runCdk: Cdk = async (args, { cwd, env, output }) => {
  const command = fileURLToPath(import.meta.resolve('aws-cdk/bin/cdk'));
  const child = spawn(process.execPath, [command, ...args], { cwd, env, stdio: ['inherit', 'pipe', 'pipe'] });
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => output.write(text));
  }
  const [code] = await once(child, 'close');
  return code ?? 1;
};

import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

const MAIN = fileURLToPath(new URL('../../src/faces/cli/main.ts', import.meta.url));

export function spawnRun(cwd) {
  const child = spawn(process.execPath, [MAIN, 'run', '--port', '0'], { cwd });
  onTestFinished(() => child.kill('SIGKILL'));
  return child;
}

export async function addressPrintedBy(child) {
  for await (const line of createInterface({ input: child.stdout })) {
    if (line.startsWith('Console: ')) return new URL(line.slice('Console: '.length));
  }
  throw new Error('It printed no address.');
}

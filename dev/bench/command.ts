import { type ChildProcess, execFile } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Instant } from '../../src/domain/time.ts';

export const BUILT = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

const children = new Set<ChildProcess>();
const folders: string[] = [];
process.once('exit', () => {
  for (const child of children) child.kill('SIGKILL');
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});

export function tempFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'slotline-bench-'));
  folders.push(folder);
  return folder;
}

/** Starts a Node process that ends with this one. `env` is its whole environment, so no real password is in reach. */
export function startNode(args: string[], options: { cwd?: string; env: NodeJS.ProcessEnv }) {
  const running = promisify(execFile)(process.execPath, args, { ...options, maxBuffer: Infinity });
  children.add(running.child);
  running.child.once('exit', () => children.delete(running.child));
  return running;
}

/** Puts `files` in a temporary folder, and gives a way to run the built command there, as a process of its own. */
export function commandIn(files: Record<string, string>, env: NodeJS.ProcessEnv) {
  if (!existsSync(BUILT)) throw new Error('The command is not built. Run `npm run build` first.');
  const cwd = tempFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return Object.assign((...args: string[]) => startNode([BUILT, ...args], { cwd, env }), { cwd });
}

/** Waits for a running engine to log that many publications. */
export async function untilPublished({ stdout }: ChildProcess, count: number, deadline: Instant) {
  if (!stdout) throw new Error("The engine's log cannot be read.");
  const signal = AbortSignal.timeout(deadline - Date.now());
  let published = 0;
  for await (const line of createInterface({ input: stdout, signal })) {
    if (/^\S+ +\S+ +published /.test(line) && ++published === count) break;
  }
  // Leaving the loop pauses the pipe, and a full pipe would stop the engine.
  stdout.resume();
  if (published < count) throw new Error(`Only ${published} of ${count} slots were published in time.`);
}

/** An environment in which the command reports its memory as it ends, and its processor time on SIGUSR2. */
export const PROBED = { NODE_OPTIONS: `--import=${new URL('probe.mjs', import.meta.url)}` };

export const peakMegabytes = (stderr: string): number =>
  Math.round((Number(/^peak-memory (\d+)$/m.exec(stderr)?.[1]) * 1024) / 1e6);

export const processorMs = (stderr: string): number =>
  Math.round(Number(/^processor-total (\d+)$/m.exec(stderr)?.[1]) / 1000);

/** The percentage of one core used between two SIGUSR2s. */
export function percentOfCore(stderr: string): number {
  const [from, to] = stderr.matchAll(/^processor-time (\d+) (\S+)$/gm);
  const change = (field: number) => Number(to?.[field]) - Number(from?.[field]);
  return (100 * change(1)) / 1e6 / change(2);
}

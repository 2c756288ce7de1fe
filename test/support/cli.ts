import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runCli } from '../../src/faces/cli/program.ts';
import { virtualClock } from './clock.ts';
import { tempDir } from './world.ts';

export const TOKYO = `channels:
  posts:
    timezone: Asia/Tokyo
    slots: ["09:00", "18:00"]
    destination: { type: folder, path: out }
`;

/** The command line in a folder of its own, at 08:00 on Monday 2027-01-04 in Tokyo. */
export function openCli(files = { 'slotline.yaml': TOKYO }, env = {}, run = runCli) {
  const cwd = tempDir();
  const clock = virtualClock('2027-01-03T23:00:00Z');
  const write = (name, content) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  /** What a test may change of the process: what is piped in, and whether a person is watching. */
  const terminal = { stdin: undefined, isTTY: false };

  async function slotline(...args) {
    const result = { stdout: '', stderr: '' };
    const output = (name) => ({ isTTY: terminal.isTTY, write: (text) => (result[name] += text) });
    const code = await run(args, {
      cwd,
      env,
      clock,
      stdin: terminal.stdin,
      stdout: output('stdout'),
      stderr: output('stderr'),
    });
    return { code, ...result };
  }
  const json = async (...args) => JSON.parse((await slotline(...args, '--json')).stdout);
  return { cwd, clock, write, terminal, slotline, json };
}

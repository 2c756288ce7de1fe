import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runCli } from '../src/faces/cli/program.ts';

/** The real command line in a scratch folder, on a clock that the story sets. */
export function stage(settings: string, start: string, env: NodeJS.ProcessEnv = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'slotline-example-'));
  process.on('exit', () => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, 'slotline.yaml'), settings);
  let now = Date.parse(start);
  const clock = {
    now: () => now,
    async sleepUntil(time: number) {
      now = Math.max(now, time);
    },
  };

  return {
    say: (text: string) => console.log(`\n# ${text}`),

    pathOf: (file: string) => join(cwd, file),

    write: (file: string, rows: object[]) =>
      writeFileSync(join(cwd, file), rows.map((row) => `${JSON.stringify(row)}\n`).join('')),

    setClock(time: string) {
      now = Date.parse(time);
      console.log(`\n[${time}]`);
    },

    async slotline(command: string) {
      console.log(`$ slotline ${command}`);
      await runCli(command.split(' '), {
        cwd,
        clock,
        env,
        stdout: process.stdout,
        stderr: process.stdout,
      });
    },
  };
}

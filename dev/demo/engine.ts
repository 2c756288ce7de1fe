import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { SlotState } from '../../src/domain/slot-run/slot.ts';
import { MINUTE } from '../../src/domain/time.ts';
import { paintState } from '../../src/faces/cli/render/table.ts';
import { showCommand, showOutput, tint } from './screen.ts';
import type { Stage } from './stage.ts';

const COMMAND = fileURLToPath(new URL('../../src/faces/cli/main.ts', import.meta.url));
const TRANSITION = /^(?<time>[\d:]{8}) +(?<slotId>\S+) +(?<state>\w+ +)(?<story>.*)$/;

/** A slot that never ends must fail the demonstration, not hang it. */
const LONGEST_SILENCE = MINUTE;

export interface RunningEngine {
  signInUrl: string;
  /** Shows the rest of the log, for as long as the engine runs. */
  keepShowing(): Promise<void>;
  /** Shows the log as it comes, up to the line that puts the slot in one of these states. */
  follow(slotId: string, states: SlotState[]): Promise<void>;
  stop(): Promise<void>;
}

/** Starts `slotline run` as a process of its own, as a user would in a second terminal. */
export async function startEngine({ dir, env }: Stage): Promise<RunningEngine> {
  showCommand(['run']);
  const child = spawn(process.execPath, [COMMAND, 'run', '--port', '0'], { cwd: dir, env });
  const closed = once(child, 'close');
  // Ahead of the listener that removes the folder, in which the engine must no longer be writing.
  process.prependOnceListener('exit', () => child.kill('SIGKILL'));

  // Alarms repeat what the log says, so they are kept for explaining a failure.
  let alarms = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (alarms += text));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  async function nextLine(awaited: string): Promise<string> {
    const watchdog = setTimeout(() => child.kill('SIGKILL'), LONGEST_SILENCE);
    const { done, value } = await lines.next().finally(() => clearTimeout(watchdog));
    if (!done) return value;
    await closed;
    throw new Error(`The engine stopped or fell silent before ${awaited}.\n${alarms}`);
  }

  // It greets with a line of its own, one for the channel, and the console's address, which is kept for the end.
  showOutput(await nextLine('it had started'));
  showOutput(await nextLine('it had started'));
  const signInUrl = (await nextLine('it had started')).replace('Console: ', '');

  return {
    signInUrl,
    async keepShowing() {
      for await (const line of lines) showOutput(line);
    },
    async follow(followed, states) {
      for (;;) {
        const line = await nextLine(`${followed} was ${states.join(' or ')}`);
        const { time = '', slotId, state = '', story } = TRANSITION.exec(line)?.groups ?? {};
        // The scene's title names its slot, which leaves the id's room to the story.
        const shortened = `${tint('dim', time)} ${paintState(process.stdout, state.slice(0, -2))}  ${story}`;
        showOutput(slotId === followed ? shortened : line);
        if (slotId === followed && states.some((each) => each === state.trim())) return;
      }
    },
    async stop() {
      child.kill('SIGTERM');
      await closed;
    },
  };
}

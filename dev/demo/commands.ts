import { runCli } from '../../src/faces/cli/program.ts';
import type { ItemView, SlotView } from '../../src/operations/views.ts';
import { showCommand, showOutput } from './screen.ts';
import type { Stage } from './stage.ts';

async function outputOf({ dir, env }: Stage, args: string[]): Promise<string> {
  let text = '';
  const output = {
    write: (more: string) => (text += more),
    hasColors: () => process.stdout.hasColors?.() ?? false,
  };
  const code = await runCli(args, { cwd: dir, env, stdout: output, stderr: output });
  if (code !== 0) throw new Error(`\`slotline ${args.join(' ')}\` exited with ${code}:\n${text}`);
  return text;
}

/** Runs a command in view of the user. */
export async function slotline(stage: Stage, ...args: string[]): Promise<void> {
  showCommand(args);
  showOutput(await outputOf(stage, args));
}

export const readSlots = async (stage: Stage): Promise<SlotView[]> =>
  JSON.parse(await outputOf(stage, ['slots', '--json'])).slots;

export const readItems = async (stage: Stage): Promise<ItemView[]> =>
  JSON.parse(await outputOf(stage, ['queue', '--json'])).items;

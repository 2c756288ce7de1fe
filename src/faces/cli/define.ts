import { type Command, InvalidArgumentError } from 'commander';
import { messageOf, type Problem } from '../../domain/errors.ts';
import type { Session } from './session.ts';
import { type Terminal, warn } from './terminal.ts';

/** A command's result for scripts, and a way to say it to a person. */
export interface Outcome {
  json: Record<string, unknown> & { warnings?: Problem[]; dryRun?: boolean };
  text(): string;
}

export interface Definition<Options> {
  summary: string;
  group: string;
  examples: string[];
  /** Flags, each with its help and perhaps a parser for its value. */
  options?: Record<string, string | [help: string, parse: (value: string) => unknown]>;
  /** Adds --dry-run. */
  writes?: true;
  /** It stops a post, so it works even while the settings file has a mistake. */
  urgent?: boolean;
  /** It needs no runtime, or opens one itself. */
  standalone?: true;
  run(session: Session, options: Options, ...args: string[]): Promise<Outcome>;
}

export type Define = <Options = object>(usage: string, definition: Definition<Options>) => Command;

export const definer =
  (program: Command, terminal: Terminal): Define =>
  (usage, { summary, group, examples, options = {}, writes, urgent, standalone, run }) => {
    const command = program.command(usage).description(summary).helpGroup(`${group}:`);
    for (const [flags, option] of Object.entries(options)) {
      if (typeof option === 'string') command.option(flags, option);
      else command.option(flags, ...option);
    }
    if (writes) command.option('--dry-run', 'check everything and show the result, but write nothing');
    command.addHelpText(
      'after',
      `\nExamples:\n${examples.map((example) => `  slotline ${example}`).join('\n')}`,
    );

    return command.action(async () => {
      // Loaded only now, so that --help and a usage error answer at once.
      const { Session } = await import('./session.ts');
      const session = new Session(terminal, {
        ...program.opts(),
        readOnly: !writes || command.opts().dryRun,
        urgent,
      });
      if (!standalone) await session.start();
      const { json, text } = await run(session, command.opts() as Parameters<typeof run>[1], ...command.args);
      if (session.json) {
        const warnings = [...session.warnings, ...(json.warnings ?? [])];
        const answer = { ok: true, ...json, ...(warnings.length > 0 && { warnings }) };
        return void terminal.stdout.write(`${JSON.stringify(answer, null, 2)}\n`);
      }
      for (const warning of json.warnings ?? []) warn(terminal, warning);
      terminal.stdout.write(`${text()}\n${json.dryRun ? 'This was a dry run. Nothing was written.\n' : ''}`);
    });
  };

export function asNumber(value: string): number {
  if (!/^\d+(\.\d+)?$/.test(value)) throw new InvalidArgumentError('Give a number.');
  return Number(value);
}

/** An unset shell variable must not pass for an option that was left out. */
export function asText(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('It is empty.');
  return value;
}

export const asChoice =
  <T extends string>(choices: readonly T[]) =>
  (value: string): T => {
    const choice = choices.find((candidate) => candidate === value.trim().toLowerCase());
    if (!choice) throw new InvalidArgumentError(`Choose from: ${choices.join(', ')}.`);
    return choice;
  };

export const asList =
  <T extends string>(choices: readonly T[]) =>
  (value: string, earlier: T[] = []): T[] => [...earlier, ...value.split(',').map(asChoice(choices))];

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function asObject(value: string): Record<string, unknown> {
  try {
    const parsed = JSON.parse(value);
    if (parsed?.constructor === Object) return parsed;
  } catch (error) {
    throw new InvalidArgumentError(`It is not JSON: ${messageOf(error)}.`);
  }
  throw new InvalidArgumentError('Give a JSON object, such as {"text": "Hello"}.');
}

export const CHANNEL_OPTION = { '-c, --channel <name>': 'only this channel' };

export const FORCE_OPTION = { '--force': 'accept that a queued item will go stale' };

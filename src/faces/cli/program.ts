import { Command, CommanderError } from 'commander';
import { Failure, type FailureKind, messageOf } from '../../domain/errors.ts';
import { withAdvice } from '../../hosts/aws/admin/advice.ts';
import { diskFailure } from '../../store/engine/disk-failure.ts';
import { describeProblem, jsonDocument, paint, type Terminal } from './terminal.ts';
import { USAGES } from './usage/all.ts';
import { argumentsIn, type Usage } from './usage/usage.ts';
import { READERS, readerOf } from './usage/values.ts';
import { version } from './version.ts';

const EXIT_CODES: Record<FailureKind, number> = { refused: 1, usage: 2, outside: 3 };
const PROBLEMS_SHOWN = 100;

const FAMILIES: Record<string, string> = { token: 'Create, list and revoke tokens for the HTTP API' };

const GETTING_STARTED = `
Getting started:
  slotline init                  Write settings that work with no account
  slotline add "Hello, world"    Queue a post
  slotline forecast              See when it goes out
  slotline run                   Fill the slots

Exit codes: 0 done, 1 refused, 2 wrong usage or settings, 3 something outside failed.`;

/** Runs one command and returns its exit code. */
export async function runCli(args: string[], terminal: Terminal): Promise<number> {
  const code = await execute(args, terminal);
  const lost = await terminal.stdout.lost?.();
  if (!lost) return code;
  const message = `The output could not be written whole: ${messageOf(lost)}. Any change that the command made stands.`;
  report(new Failure('outside', message), terminal, false);
  return EXIT_CODES.outside;
}

async function execute(args: string[], terminal: Terminal): Promise<number> {
  const program = new Command('slotline')
    .description('Fills every publishing slot from your stock of posts: on the second, and once.')
    .version(version())
    .option('-C, --dir <dir>', 'the folder that holds slotline.yaml')
    .option('--json', 'print one JSON document on stdout, and nothing else there')
    .option('--aws', 'work on the deployed stack, with your AWS credentials')
    .option('--stack <name>', 'the same, for a stack other than the one in the settings', READERS.text)
    .addHelpText('after', GETTING_STARTED)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(text),
      outputError: () => {},
    })
    .exitOverride();
  for (const usage of USAGES) declare(program, usage, terminal);

  try {
    await program.parseAsync(args, { from: 'user' });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const failure = asFailure(error);
    if (terminal.env.SLOTLINE_DEBUG && !(error instanceof CommanderError)) console.error(error);
    report(failure, terminal, args.includes('--json'));
    return EXIT_CODES[failure.kind];
  }
}

function declare(program: Command, usage: Usage, terminal: Terminal): void {
  const { name, alias, args = '', flags = {}, summary, group, examples } = usage;
  const [first = '', second] = name.split(' ');
  const command = second
    ? familyOf(program, first, group).command(`${second} ${args}`.trim())
    : program.command(`${name} ${args}`.trim()).helpGroup(`${group}:`);
  command.description(summary).addHelpText('after', examplesText(examples));
  if (alias) command.alias(alias);
  for (const [typed, flag] of Object.entries(flags)) {
    if (typeof flag === 'string') command.option(typed, flag);
    else command.option(typed, flag[0], readerOf(flag[1]));
  }
  command.action(async () => {
    const values = argumentsIn(args).map((field, index) => [field, command.processedArgs[index]]);
    const given = {
      ...command.opts(),
      ...Object.fromEntries(values.filter(([, value]) => value !== undefined)),
    };
    // Loaded only now, so that --help and a usage error answer at once.
    await (await import('./perform.ts')).perform(name, given, program.opts(), terminal);
  });
}

/** The command that only holds subcommands, such as `token`. */
function familyOf(program: Command, name: string, group: string): Command {
  const members = USAGES.filter((usage) => usage.name.startsWith(`${name} `));
  return (
    program.commands.find((command) => command.name() === name) ??
    program
      .command(name)
      .description(FAMILIES[name] ?? members.map((member) => member.name).join(', '))
      .addHelpText('after', examplesText(members.flatMap(({ examples }) => examples.slice(0, 1))))
      .helpGroup(`${group}:`)
  );
}

const examplesText = (examples: string[]): string =>
  `\nExamples:\n${examples.map((example) => `  slotline ${example}`).join('\n')}`;

function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return withAdvice(error);
  if (!(error instanceof CommanderError)) {
    return (
      diskFailure('A file could not be used', error) ??
      new Failure('outside', `${messageOf(error)} (set SLOTLINE_DEBUG=1 to see where).`)
    );
  }
  if (error.code === 'commander.help') return new Failure('usage', 'Name a command.');
  // The value of an unknown option may well be a password.
  const message = error.message
    .replace(/^error: /, '')
    .replace(/^(unknown option '(?:--[^=']*(?==)|-\w)).*'/s, "$1'");
  return new Failure('usage', `${message.replace(/(?<![.)])$/, '.')} See --help.`);
}

function report({ problems, details }: Failure, { stdout, stderr }: Terminal, json: boolean): void {
  if (json) stdout.write(jsonDocument({ ok: false, ...details, problems }));
  const lines = problems
    .slice(0, PROBLEMS_SHOWN)
    .map((p) => `${paint(stderr, 'red', 'error:')} ${describeProblem(p)}`);
  if (problems.length > PROBLEMS_SHOWN)
    lines.push(`...and ${problems.length - PROBLEMS_SHOWN} more. --json lists all.`);
  if (!json) stderr.write(`${lines.join('\n')}\n`);
}

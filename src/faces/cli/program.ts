import { Command, CommanderError } from 'commander';
import { Failure, type FailureKind, messageOf } from '../../domain/errors.ts';
import { withAdvice } from '../../hosts/aws/admin/advice.ts';
import { backupCommands } from './commands/backup.ts';
import { channelCommands } from './commands/channels.ts';
import { compareCommands } from './commands/compare.ts';
import { itemCommands } from './commands/items.ts';
import { lookCommands } from './commands/look.ts';
import { consoleCommands, mcpCommands, SERVING } from './commands/serve.ts';
import { setUpCommands } from './commands/set-up.ts';
import { sourceCommands } from './commands/sources.ts';
import { stockCommands } from './commands/stock.ts';
import { tokenCommands } from './commands/tokens.ts';
import { asText, definer } from './define.ts';
import { describeProblem, paint, type Terminal } from './terminal.ts';
import { version } from './version.ts';

const EXIT_CODES: Record<FailureKind, number> = { refused: 1, usage: 2, outside: 3 };
const PROBLEMS_SHOWN = 100;

const GETTING_STARTED = `
Getting started:
  slotline init                  Write settings that work with no account
  slotline add "Hello, world"    Queue a post
  slotline forecast              See when it goes out
  slotline run                   Fill the slots

Exit codes: 0 done, 1 refused, 2 wrong usage or settings, 3 something outside failed.`;

/** Runs one command and returns its exit code. */
export async function runCli(args: string[], terminal: Terminal): Promise<number> {
  const program = new Command('slotline')
    .description('Fills every publishing slot from your stock of posts: on the second, and once.')
    .version(version())
    .option('-C, --dir <dir>', 'the folder that holds slotline.yaml')
    .option('--json', 'print one JSON document on stdout, and nothing else there')
    .option('--aws', 'work on the deployed stack, with your AWS credentials')
    .option('--stack <name>', 'the same, for a stack other than the one in the settings', asText)
    .addHelpText('after', GETTING_STARTED)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(text),
      outputError: () => {},
    })
    .exitOverride();
  const define = definer(program, terminal);
  for (const group of [
    setUpCommands,
    stockCommands,
    itemCommands,
    channelCommands,
    lookCommands,
    sourceCommands,
    compareCommands,
    backupCommands,
    consoleCommands,
  ])
    group(define);
  // Standard output is the protocol's alone, so all that the command itself says goes to standard error.
  mcpCommands(definer(program, { ...terminal, stdout: terminal.stderr }), terminal.stdout);
  const token = program
    .command('token')
    .description('Create, list and revoke tokens for the HTTP API')
    .addHelpText('after', '\nExamples:\n  slotline token create agent\n  slotline token revoke agent')
    .helpGroup(`${SERVING.group}:`);
  // A command takes `-C`, `--json` and the rest from its parent.
  token.hook('preSubcommand', () => {
    for (const [name, value] of Object.entries(program.opts())) token.setOptionValue(name, value);
  });
  tokenCommands(definer(token, terminal));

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

function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return withAdvice(error);
  if (!(error instanceof CommanderError)) {
    return new Failure('outside', `${messageOf(error)} (set SLOTLINE_DEBUG=1 to see where).`);
  }
  if (error.code === 'commander.help') return new Failure('usage', 'Name a command.');
  // The value of an unknown option may well be a password.
  const message = error.message
    .replace(/^error: /, '')
    .replace(/^(unknown option '(?:--[^=']*(?==)|-\w)).*'/s, "$1'");
  return new Failure('usage', `${message.replace(/(?<![.)])$/, '.')} See --help.`);
}

function report({ problems, details }: Failure, { stdout, stderr }: Terminal, json: boolean): void {
  if (json) stdout.write(`${JSON.stringify({ ok: false, ...details, problems }, null, 2)}\n`);
  const lines = problems
    .slice(0, PROBLEMS_SHOWN)
    .map((p) => `${paint(stderr, 'red', 'error:')} ${describeProblem(p)}`);
  if (problems.length > PROBLEMS_SHOWN)
    lines.push(`...and ${problems.length - PROBLEMS_SHOWN} more. --json lists all.`);
  if (!json) stderr.write(`${lines.join('\n')}\n`);
}

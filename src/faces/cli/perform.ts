import { COMMANDS } from './commands/list.ts';
import { type GlobalFlags, Session } from './session.ts';
import { jsonDocument, type Terminal, warn } from './terminal.ts';

/** These hold a whole stock at once, or run for months. */
const SAVING_MEMORY = ['import', 'export', 'restore', 'run'];

/** Runs a command whose line has been parsed, and prints its outcome. */
export async function perform(
  name: string,
  given: { dryRun?: boolean },
  flags: GlobalFlags,
  terminal: Terminal,
): Promise<void> {
  const command = COMMANDS.find((each) => each.name === name);
  if (!command) throw new Error(`The command ${name} has a usage and no definition`);
  if (SAVING_MEMORY.includes(name)) terminal.saveMemory?.();
  const { writes, urgent, standalone, speaksProtocol } = command;
  const stdout = speaksProtocol ? terminal.stderr : terminal.stdout;
  const session = new Session(speaksProtocol ? { ...terminal, stdout } : terminal, {
    ...flags,
    readOnly: !writes || given.dryRun,
    urgent,
  });
  if (!standalone) await session.start();
  const { json, text } = await command.run(session, given as never, terminal);
  if (session.json) {
    const warnings = [...session.warnings, ...(json.warnings ?? [])];
    const answer = { ok: true, ...json, ...(warnings.length > 0 && { warnings }) };
    return void stdout.write(jsonDocument(answer));
  }
  for (const warning of json.warnings ?? []) warn(terminal, warning);
  stdout.write(`${await text()}\n${json.dryRun ? 'This was a dry run. Nothing was written.\n' : ''}`);
}

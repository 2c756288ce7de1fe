import { createInterface } from 'node:readline';
import { Failure } from '../../../domain/errors.ts';
import type { Credential } from '../../../domain/schedule/channel.ts';
import type { Terminal } from '../terminal.ts';

/** Never from an argument, which the shell's history and other users' `ps` would show. */
export async function readPassword(terminal: Terminal, { env, noun, wanted, owner }: Credential) {
  const set = terminal.env[env]?.trim();
  if (set) return { password: set, from: env };
  const label = wanted.replace(/^an? (.)/, (_, first: string) => first.toUpperCase());
  const password = (await readLine(terminal, `${label} of ${owner} (not shown): `))?.trim();
  if (password) return { password, from: 'standard input' };
  throw new Failure('usage', `No ${noun} was given. Set ${env}, type it at the prompt, or pipe it in.`);
}

async function readLine({ stdin, stderr }: Terminal, prompt: string): Promise<string | undefined> {
  if (!stdin) return undefined;
  // With a terminal and no output, readline turns the echo off and has nowhere to write its own.
  const lines = createInterface({ input: stdin, terminal: stdin.isTTY, historySize: 0 });
  if (stdin.isTTY) stderr.write(prompt);
  try {
    return (await lines[Symbol.asyncIterator]().next()).value;
  } finally {
    lines.close();
    if (stdin.isTTY) stderr.write('\n');
  }
}

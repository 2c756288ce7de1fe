import { styleText } from 'node:util';
import type { Problem } from '../../domain/errors.ts';
import type { Clock } from '../../domain/ports.ts';

export interface Output {
  write(text: string): unknown;
  isTTY?: boolean;
  hasColors?(): boolean;
  /** Waits for what has been written, and gives the error if any of it could not be. */
  lost?(): Promise<unknown>;
}

/** Runs the CDK's own command, with all that it prints going to `output`, and gives its exit code. */
export type Cdk = (
  args: string[],
  options: { cwd: string; env: NodeJS.ProcessEnv; output: Output },
) => Promise<number>;

/** All that the command line knows of its process. */
export interface Terminal {
  cwd: string;
  env: NodeJS.ProcessEnv;
  readonly stdin?: NodeJS.ReadableStream & { isTTY?: boolean };
  stdout: Output;
  stderr: Output;
  clock?: Clock;
  /** Without it, nothing can be deployed. */
  cdk?: Cdk;
  /** Trades some of the process's speed for memory, from now on. */
  saveMemory?(): void;
}

export type Colour = Parameters<typeof styleText>[0];

export const paint = (output: Output, colour: Colour | undefined, text: string): string =>
  colour && output.hasColors?.() ? styleText(colour, text) : text;

/** What a terminal would obey: control characters, and those that turn the text after them around. */
const OBEYED = /[^\P{Cc}\t\r\n]|\r(?!\n|$)|[\u202a-\u202e\u2066-\u2069]/gu;

/** Users' text stays text, with its lines and tabs. */
export const harmless = (text: string): string => text.replace(OBEYED, '\ufffd');

/** The same, on one line. */
export const plain = (text: string): string => harmless(text.replace(/\s*[\r\n\t]\s*/g, ' '));

/** JSON escapes only the first 32 control characters by itself. Any reader of it gets the exact text back. */
export const jsonDocument = (value: object): string =>
  `${JSON.stringify(value, null, 2).replace(OBEYED, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`;

/** "stock.jsonl:3: p17: [length] The text is ..." */
export function describeProblem({ file, row, channel, itemId, check, message }: Problem): string {
  const place = file ? [file, row].filter(Boolean).join(':') : row && `row ${row}`;
  return plain(
    [
      place,
      channel && `in ${channel}`,
      itemId,
      check && check !== 'input' ? `[${check}] ${message}` : message,
    ]
      .filter(Boolean)
      .join(': '),
  );
}

export function warn({ stderr }: Terminal, warning: Problem): void {
  stderr.write(`${paint(stderr, 'yellow', 'warning:')} ${describeProblem(warning)}\n`);
}

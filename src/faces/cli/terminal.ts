import { styleText } from 'node:util';
import type { Problem } from '../../domain/errors.ts';
import type { Clock } from '../../domain/ports.ts';

export interface Output {
  write(text: string): unknown;
  isTTY?: boolean;
  hasColors?(): boolean;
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
  stdin?: NodeJS.ReadableStream & { isTTY?: boolean };
  stdout: Output;
  stderr: Output;
  clock?: Clock;
  /** Without it, nothing can be deployed. */
  cdk?: Cdk;
}

export type Colour = Parameters<typeof styleText>[0];

export const paint = (output: Output, colour: Colour | undefined, text: string): string =>
  colour && output.hasColors?.() ? styleText(colour, text) : text;

/** Users' text stays text: on one line, with nothing that a terminal would obey. */
export const plain = (text: string): string =>
  text.replace(/\s*[\r\n\t]\s*/g, ' ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');

/** "stock.jsonl:3: p17: [length] The text is ..." */
export function describeProblem({ file, row, itemId, check, message }: Problem): string {
  const place = file ? [file, row].filter(Boolean).join(':') : row && `row ${row}`;
  return plain(
    [place, itemId, check && check !== 'input' ? `[${check}] ${message}` : message]
      .filter(Boolean)
      .join(': '),
  );
}

export function warn({ stderr }: Terminal, warning: Problem): void {
  stderr.write(`${paint(stderr, 'yellow', 'warning:')} ${describeProblem(warning)}\n`);
}

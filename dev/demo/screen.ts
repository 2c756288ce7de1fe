import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';
import { type Colour, paint } from '../../src/faces/cli/terminal.ts';

const WIDTH = Math.min(process.stdout.columns || 100, 100);
const MARGIN = '  ';
const NARROWEST_COLUMN = 24;

export const tint = (colour: Colour | undefined, text: string): string => paint(process.stdout, colour, text);

export const blank = (): void => console.log();

export function heading(title: string): void {
  const rule = '─'.repeat(Math.max(0, WIDTH - stringWidth(title) - 1));
  console.log(`\n${tint('bold', title)} ${tint('dim', rule)}\n`);
}

/** The demonstration's own voice. */
export function say(text: string, colour?: Colour): void {
  for (const line of fold(text, 0)) console.log(tint(colour, line));
}

export function showCommand(args: string[]): void {
  const words = args.map((arg) => (arg.includes(' ') ? JSON.stringify(arg) : arg));
  console.log(`${tint('dim', '$')} ${tint('cyan', ['slotline', ...words].join(' '))}`);
}

/** What a command printed. A row that is too long carries on under its last column. */
export function showOutput(text: string): void {
  for (const row of text.trimEnd().split('\n')) {
    const lastColumn = stringWidth(/^.* {2}/.exec(stripVTControlCharacters(MARGIN + row))?.[0] ?? '');
    const indent = WIDTH - lastColumn < NARROWEST_COLUMN ? 2 * MARGIN.length : lastColumn;
    for (const line of fold(MARGIN + row, indent)) console.log(line);
  }
}

/** Breaks only between words, so that an address can still be copied. */
function fold(text: string, indent: number): string[] {
  const lines: string[] = [];
  let line = '';
  for (const word of text.match(/\s*\S+/g) ?? []) {
    if (line === '' || stringWidth(line + word) <= WIDTH) line += word;
    else {
      lines.push(line);
      const room = Math.max(0, WIDTH - stringWidth(word.trimStart()));
      line = ' '.repeat(Math.min(indent, room)) + word.trimStart();
    }
  }
  return [...lines, line];
}

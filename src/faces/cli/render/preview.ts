import { kindOf } from '../../../destinations/index.ts';
import type { PreviewSection } from '../../../destinations/kind.ts';
import type { Preview } from '../../../operations/items/preview.ts';
import { plain } from '../terminal.ts';
import type { Printer } from './printer.ts';

export const renderPreview = (print: Printer, { previews, ...first }: Preview): string =>
  (previews ?? [first]).map((each) => inChannel(print, each)).join('\n\n');

function inChannel(print: Printer, { channel, destination, at, payload }: Omit<Preview, 'warnings'>): string {
  const body = kindOf({ type: destination }).describe(payload).map(section).join('\n\n');
  return `${print.heading(channel)} ${print.time(at, channel)}\n\n${body}`;
}

function section({ text, details = [] }: PreviewSection): string {
  return [
    ...text.split(/\r?\n/).map((line) => plain(line.replaceAll('\t', '    '))),
    ...details.map(([label, value]) => `  ${label.padEnd(7)}  ${plain(value)}`),
  ].join('\n');
}

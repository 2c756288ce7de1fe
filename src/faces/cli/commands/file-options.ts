import { Failure } from '../../../domain/errors.ts';
import type { FileOptions } from '../../../intake/files.ts';
import { DATE_ORDERS, FORMATS } from '../../../intake/formats.ts';
import { asChoice, asText, type Definition, repeated } from '../define.ts';
import type { Terminal } from '../terminal.ts';

export const FILE_OPTIONS = {
  '--format <format>': [`read the files as one of: ${FORMATS.join(', ')}`, asChoice(FORMATS)],
  '--encoding <name>': ['their encoding, if it is not UTF-8, such as windows-1252', asText],
  '--date-order <order>': ['how to read 01/08/2027: dmy or mdy', asChoice(DATE_ORDERS)],
  '--ignore-column <name>': ['leave out a column of a table (repeatable)', repeated],
} satisfies Definition<never>['options'];

export type FileFlags = Pick<FileOptions, 'format' | 'encoding' | 'dateOrder'> & { ignoreColumn?: string[] };

/** Reads the files, and gives back the flags that were not about reading them. */
export async function readInput<Flags extends FileFlags>(
  terminal: Terminal,
  files: string[],
  { format, encoding, dateOrder, ignoreColumn, ...options }: Flags,
  as?: FileOptions['as'],
) {
  if (files.filter((file) => file === '-').length > 1)
    throw new Failure('usage', 'Standard input can be read only once. Give "-" once.');
  const stdin = () => {
    if (terminal.stdin && !terminal.stdin.isTTY) return terminal.stdin;
    throw new Failure('usage', 'Nothing is piped in. Pipe the rows to "-", or name a file.');
  };
  const { readFiles } = await import('../../../intake/files.ts');
  const how = { cwd: terminal.cwd, stdin, format, encoding, dateOrder, ignoredColumns: ignoreColumn, as };
  const { warnings, ...rows } = await readFiles(files, how);
  return { input: { ...rows, ...options }, warnings };
}

import { Readable } from 'node:stream';
import { Failure } from '../../../domain/errors.ts';
import { channelNamesIn } from '../../../intake/cross-posts/channels.ts';
import type { FileOptions } from '../../../intake/files.ts';
import { DATE_ORDERS, FORMATS } from '../../../intake/formats.ts';
import type { Session } from '../session.ts';
import type { Flags } from '../usage/usage.ts';

export const FILE_FLAGS: Flags = {
  '--format <format>': [`read the files as one of: ${FORMATS.join(', ')}`, { oneOf: FORMATS }],
  '--encoding <name>': ['their encoding, if it is not UTF-8, such as windows-1252', 'text'],
  '--date-order <order>': ['how to read 01/08/2027: dmy or mdy', { oneOf: DATE_ORDERS }],
  '--ignore-column <name>': ['leave out a column of a table (repeatable)', 'repeated'],
  '--sheet <name>': ['the sheet of a workbook to read (repeatable)', 'repeated'],
};

export type FileFlags = Pick<FileOptions, 'format' | 'encoding' | 'dateOrder'> & {
  ignoreColumn?: string[];
  sheet?: string[];
  channel?: string;
  /** Standard input, if it has been read already. */
  piped?: Buffer;
};

/** The files' rows, with the flags that were not about reading them. */
export async function readInput<Given extends FileFlags>(
  session: Session,
  files: string[],
  { format, encoding, dateOrder, ignoreColumn, sheet, piped, ...options }: Given,
  as?: FileOptions['as'],
) {
  const { terminal } = session;
  if (files.filter((file) => file === '-').length > 1)
    throw new Failure('usage', 'Standard input can be read only once. Give "-" once.');
  const stdin = () => {
    if (piped) return Readable.from([piped]);
    if (terminal.stdin && !terminal.stdin.isTTY) return terminal.stdin;
    throw new Failure('usage', 'Nothing is piped in. Pipe the rows to "-", or name a file.');
  };
  const { readFiles } = await import('../../../intake/files.ts');
  const how = {
    cwd: terminal.cwd,
    stdin,
    format,
    encoding,
    dateOrder,
    ignoredColumns: ignoreColumn,
    sheets: sheet,
    as,
    channels: [...session.runtime.settings.channels.values()].filter(({ name }) =>
      channelNamesIn(options.channel ?? name).includes(name),
    ),
  };
  const { warnings, ...rows } = await readFiles(files, how);
  for (const warning of warnings) session.warn(warning);
  return { ...rows, ...options };
}

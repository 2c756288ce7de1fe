import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Failure, type FailureKind, messageOf } from '../domain/errors.ts';
import { MAX_FILE_BYTES, TOO_LARGE } from './limits.ts';

/** A user's file as UTF-8 text, without its byte order mark. Bytes that are not UTF-8 are never guessed at. */
export function readText(
  file: string,
  options: { cwd: string; kind?: FailureKind; ifMissing?: string },
): string {
  const path = resolve(options.cwd, file);
  const { kind = 'refused', ifMissing = 'Check the path.' } = options;
  const failure = (code: string, message: string) => new Failure(kind, [{ code, file, message }]);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw failure('no_such_file', `There is no such file. ${ifMissing}`);
  if (stats.size > MAX_FILE_BYTES) throw failure('too_large', TOO_LARGE);
  try {
    // The YAML parser does not take a lone CR for the end of a line.
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)).replace(/\r(?!\n)/g, '\n');
  } catch (error) {
    if (error instanceof TypeError)
      throw failure('wrong_encoding', 'The file is not UTF-8 text. Save it again with the encoding UTF-8.');
    throw failure('unreadable_file', `The file cannot be read: ${messageOf(error)}`);
  }
}

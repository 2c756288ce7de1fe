import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { Failure, messageOf, type Problem } from '../domain/errors.ts';
import { MARKDOWN_ENDING } from '../domain/items/markdown.ts';
import { Shelf } from './articles/shelf.ts';
import type { RawRow } from './entry.ts';
import { type RowOptions, rowsOfFile } from './file-rows.ts';
import { checkEncoding, decode, readBytes } from './input-text.ts';
import { MAX_FILE_BYTES, MAX_ROWS, TOO_LARGE, TOO_MANY_ROWS } from './limits.ts';
import { type Part, refusal } from './part.ts';

export interface FileOptions extends RowOptions {
  cwd: string;
  /** Opens standard input, for the path "-". */
  stdin?(): NodeJS.ReadableStream;
}

const STDIN = 'standard input';

/** The rows of every file, the articles of every folder, and what could not be read. */
export async function readFiles(
  paths: string[],
  options: FileOptions,
): Promise<{ rows: RawRow[]; unreadable: Problem[]; warnings: Problem[] }> {
  checkEncoding(options.encoding);
  const parts: Part[] = [];
  let count = 0;
  for (const path of paths) {
    const { files, shelf } = await filesAt(path, options.cwd);
    if (files.length === 0)
      parts.push({
        rows: [],
        problems: [{ code: 'no_rows', file: path, message: 'The folder has no Markdown or MDX files.' }],
      });
    for (const file of files) {
      const part = await readFile(file, options, shelf).catch((error: unknown): Part => {
        if (error instanceof Failure && error.kind === 'refused')
          return { rows: [], problems: error.problems };
        // A file beside an article may be unreadable too.
        if (error instanceof Error && 'syscall' in error)
          return {
            rows: [],
            problems: [
              {
                code: 'unreadable_file',
                file,
                message: `A file that goes with it cannot be read: ${error.message}`,
              },
            ],
          };
        throw error;
      });
      parts.push(part);
      count += part.rows.length;
      if (count > MAX_ROWS) throw new Failure('refused', [TOO_MANY_ROWS]);
    }
  }
  return {
    rows: parts.flatMap(({ rows }) => rows),
    unreadable: parts.flatMap(({ problems }) => problems),
    warnings: parts.flatMap(({ warnings = [] }) => warnings),
  };
}

const statOf = (path: string) => stat(path).catch(() => undefined);

/** A folder's articles, with the folder; or the one file. */
async function filesAt(path: string, cwd: string): Promise<{ files: string[]; shelf?: Shelf }> {
  if (path === '-' || !(await statOf(resolve(cwd, path)))?.isDirectory()) return { files: [path] };
  const shelf = new Shelf(resolve(cwd, path));
  const names = shelf.articles().map((each) => relative(shelf.root, each));
  return {
    files: names.sort(new Intl.Collator('en', { numeric: true }).compare).map((name) => join(path, name)),
    shelf,
  };
}

async function bytesOf(file: string, cwd: string): Promise<Buffer> {
  const stats = await statOf(resolve(cwd, file));
  if (!stats) throw refusal('no_such_file', file, 'There is no such file. Check the path.');
  if (stats.size > MAX_FILE_BYTES) throw refusal('too_large', file, TOO_LARGE);
  return readBytes(file, createReadStream(resolve(cwd, file))).catch((error: unknown) => {
    throw error instanceof Failure
      ? error
      : refusal('unreadable_file', file, `The file cannot be read: ${messageOf(error)}`);
  });
}

async function readFile(path: string, options: FileOptions, shelf?: Shelf): Promise<Part> {
  const { cwd, stdin, encoding, dateOrder, as } = options;
  const piped = path === '-' ? stdin?.() : undefined;
  const file = piped ? STDIN : path;
  const bytes = await (piped ? readBytes(file, piped) : bytesOf(file, cwd));
  if (options.format ? options.format === 'markdown' : MARKDOWN_ENDING.test(file)) {
    if (piped)
      throw refusal(
        'wrong_format',
        file,
        'An article takes its id from its file. Save it, and import the file.',
      );
    const source = decode(file, bytes, encoding);
    const row = { file, markdown: source, dateOrder, undated: as === 'new' };
    const { gather } = await import('./articles/gather.ts');
    const { onDisk, ...found } = gather({ file, path: resolve(cwd, file), source }, shelf, as === 'history');
    if (bytes.toString('utf8', 0, 3) === '\ufeff') onDisk.bom = true;
    return { rows: [{ ...row, onDisk }], ...found };
  }
  return rowsOfFile(file, bytes, options);
}

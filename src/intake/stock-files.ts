import { existsSync, realpathSync, statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import type { RawRow } from './entry.ts';

/** The files that an import reads, by paths from the settings' folder, which stay the same wherever it is run from. */
export interface StockFiles {
  files: Set<string>;
  /** The folders of articles that were named. Each is the start of its articles' paths. */
  folders: string[];
  /** The path of a row's file. Standard input has none. */
  pathOf(file: string | undefined): string | undefined;
  exists(path: string): boolean;
}

/** A workbook's sheet that was named, as in `plan.xlsx [May]`, is a stock file of its own. */
const SHEET = /(?<=\.xls[xm]) \[[^\]]+\]$/i;
const onDisk = (path: string) => path.replace(SHEET, '');

/** `named` and the rows' files are as they were typed, in `cwd`. `root` is the settings' folder. */
export function stockFiles(named: string[], rows: RawRow[], cwd: string, root: string): StockFiles {
  const home = realpathSync.native(root);
  const statOf = (typed: string) => statSync(resolve(cwd, onDisk(typed)), { throwIfNoEntry: false });
  const pathOf = (typed: string) =>
    relative(home, realpathSync.native(resolve(cwd, onDisk(typed)))).replaceAll(sep, '/') +
    (SHEET.exec(typed) ?? '');
  // A pipe, such as standard input or a shell's <(...), is another stream each time.
  const files = [...new Set(rows.flatMap(({ file }) => file ?? []))].filter((file) => statOf(file)?.isFile());
  const paths = new Map<string | undefined, string>(files.map((file) => [file, pathOf(file)]));
  const found = new Map<string, boolean>();
  return {
    files: new Set(paths.values()),
    folders: named
      .filter((typed) => statOf(typed)?.isDirectory())
      .map((typed) => pathOf(typed).replace(/.$/, '$&/')),
    pathOf: (file) => paths.get(file),
    exists(path) {
      const exists = found.get(path) ?? existsSync(resolve(home, onDisk(path)));
      found.set(path, exists);
      return exists;
    },
  };
}

const UPLOADED = ' (uploaded)';

/**
 * A file that was uploaded is known by its name alone, and is never looked for. It counts as gone once it has been
 * read, so that a copy under another name takes its place. A file that the command line read counts as still there.
 */
export const uploadedFiles = (rows: RawRow[]): StockFiles => ({
  files: new Set(rows.map(({ file }) => file + UPLOADED)),
  folders: [],
  pathOf: (file) => file + UPLOADED,
  exists: (path) => !path.endsWith(UPLOADED),
});

import { resolve } from 'node:path';
import { Failure } from '../../../domain/errors.ts';
import { exportTo } from '../../../operations/backup/export.ts';
import { restore } from '../../../operations/backup/restore.ts';
import { commandFor } from '../command-for.ts';
import { exportText, restoreText } from '../render/backup.ts';
import type { Session } from '../session.ts';

function withPath(given: { file: string }, { terminal }: Session) {
  if (given.file !== '-') return { ...given, file: resolve(terminal.cwd, given.file) };
  throw new Failure('usage', 'An export is checked whole before it is used, so it must be a file. Name one.');
}

const common = { group: 'Back up', input: withPath };

export const BACKUP = [
  commandFor(exportTo, {
    ...common,
    examples: ['export backup.jsonl', 'export --aws backup.jsonl'],
    text: exportText,
  }),
  commandFor(restore, {
    ...common,
    examples: ['restore backup.jsonl --dry-run', 'restore --aws backup.jsonl'],
    text: restoreText,
  }),
];

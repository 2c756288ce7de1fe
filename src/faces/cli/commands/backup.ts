import { resolve } from 'node:path';
import { Failure } from '../../../domain/errors.ts';
import type { Define } from '../define.ts';
import { withProgress } from '../render/progress.ts';

const group = 'Back up';

function pathOf(cwd: string, file: string): string {
  if (file === '-')
    throw new Failure(
      'usage',
      'An export is checked whole before it is used, so it must be a file. Name one.',
    );
  return resolve(cwd, file);
}

export function backupCommands(define: Define): void {
  define<{ force?: true }>('export <file>', {
    group,
    summary: 'Write everything but secrets to one file',
    options: { '--force': 'replace whatever file has that name' },
    examples: ['export backup.jsonl', 'export --aws backup.jsonl'],
    async run({ runtime, terminal }, options, file) {
      const { exportTo } = await import('../../../operations/backup/export.ts');
      const json = await exportTo(runtime, { ...options, file: pathOf(terminal.cwd, file) });
      const { exportText } = await import('../render/backup.ts');
      return { json, text: () => exportText(json) };
    },
  });

  define('restore <file>', {
    group,
    summary: 'Add what an export holds and the store lacks, and pause its channels',
    writes: true,
    examples: ['restore backup.jsonl --dry-run', 'restore --aws backup.jsonl'],
    async run({ runtime, terminal }, options, file) {
      const { restore } = await import('../../../operations/backup/restore.ts');
      const input = { ...options, file: pathOf(terminal.cwd, file) };
      const json = await withProgress(terminal.stderr, (progress) =>
        restore({ ...runtime, progress }, input),
      );
      const { restoreText } = await import('../render/backup.ts');
      return { json, text: () => restoreText(json) };
    },
  });
}

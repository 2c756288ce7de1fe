import { Failure, type Problem } from '../../../domain/errors.ts';
import { asChoice, asText, type Define, FORCE_OPTION, type Outcome } from '../define.ts';
import { type Intake, intakeText } from '../render/intake.ts';
import { withProgress } from '../render/progress.ts';
import type { Session } from '../session.ts';
import { FILE_OPTIONS, type FileFlags, readInput } from './file-options.ts';
import { ROW_OPTIONS, type RowFlags, rowFrom } from './row-options.ts';

const common = { group: 'Keep the stock', writes: true } as const;

const CHANNEL = { '-c, --channel <name>': 'the channel, if there is more than one' };
const INTAKE_OPTIONS = {
  ...CHANNEL,
  '--update': 'let a row replace the unsent item that has its id',
  ...FORCE_OPTION,
};

interface ImportFlags extends FileFlags {
  history?: true;
  asHistory?: true;
  asNew?: true;
  channel?: string;
  dryRun?: true;
}

export function stockCommands(define: Define): void {
  define<RowFlags & { id?: string; at?: string; plannedFor?: string; reserve?: true }>('add [text]', {
    ...common,
    summary: 'Queue one item',
    options: {
      '--at <time>': ["pin it to this time, in the channel's zone unless it has an offset", asText],
      '--next': 'pin it to the earliest unpinned slot',
      '--planned-for <time>': ['send it once this time has come', asText],
      '--reserve': 'keep it as a substitute',
      '--id <id>': ['its id (by default, one derived from its text and time)', asText],
      ...ROW_OPTIONS,
      ...INTAKE_OPTIONS,
    },
    examples: [
      'add "Worth a read https://example.com/a"',
      'add "Doors open" --at "2027-01-05 09:00"',
      'add "The new office" --image office.jpg --alt "A desk by a window"',
      `add --row '{"id": "tip-1", "text": "A tip for any day", "reserve": true}'`,
    ],
    async run(session, { row, image, alt, id, at, plannedFor, reserve, ...options }, text?: string) {
      const rows = [{ data: rowFrom(text, { row, image, alt }, { id, at, plannedFor, reserve }) }];
      return taken(session, await session.operations.add(session.runtime, { rows, ...options }));
    },
  });

  define<ImportFlags>('import [files...]', {
    ...common,
    summary: 'Queue rows and articles, all or none. Those already in are skipped',
    options: {
      ...INTAKE_OPTIONS,
      '--history': "with no files: read the Bluesky account's own posts, so that the gates know them",
      '--as-history': 'these have been published: remember them for the gates, and never send them',
      '--as-new': 'queue articles even though their dates are past',
      ...FILE_OPTIONS,
    },
    examples: [
      'import stock.jsonl --dry-run',
      'import buffer.csv --date-order dmy',
      'import - < stock.json',
      'import drafts/ --channel articles',
      'import site/posts/ --as-history',
      'import --history',
    ],
    async run(session, { history, ...flags }, ...files) {
      if (history) return importHistory(session, flags, files);
      if (files.length === 0)
        throw new Failure('usage', 'Name a file or a folder, or "-" for standard input.');
      const { asHistory, asNew, ...options } = flags;
      if (asHistory && asNew) throw new Failure('usage', 'Give --as-history or --as-new, not both.');
      const as = asHistory ? 'history' : asNew && 'new';
      const { runtime, operations, terminal } = session;
      const { input, warnings } = await readInput(terminal, files, options, as);
      const result = await withProgress(terminal.stderr, (progress) =>
        operations.add({ ...runtime, progress }, { ...input, as }),
      );
      return taken(session, result, warnings);
    },
  });

  define<FileFlags & { displaced?: 'held' | 'reserve' }>('swap <file>', {
    ...common,
    summary: 'Replace queued items with the rows of a file, all or none',
    options: {
      '--displaced <where>': [
        'what becomes of the old items: held (default) or reserve',
        asChoice(['held', 'reserve']),
      ],
      ...CHANNEL,
      ...FORCE_OPTION,
      ...FILE_OPTIONS,
    },
    examples: ['swap news.jsonl --dry-run', 'swap news.jsonl --displaced reserve'],
    async run(session, options, file) {
      const { runtime, operations, terminal } = session;
      const { input, warnings } = await readInput(terminal, [file], options);
      return taken(session, await operations.swap(runtime, input), warnings);
    },
  }).alias('swap-timely-stock');

  define<RowFlags & { session?: string }>('post-now [text]', {
    ...common,
    summary: 'Publish one item at the next free second, and wait for the outcome',
    options: {
      '--session <id>': ['names the caller, who may post once (required)', asText],
      ...ROW_OPTIONS,
      ...CHANNEL,
    },
    examples: ['post-now "It has shipped https://example.com/v2" --session release-2.0'],
    async run({ operations, runtime }, { row, image, alt, session, ...options }, text?: string) {
      if (!session) throw new Failure('usage', 'Name the caller with --session. Each session may post once.');
      const json = await operations.postNow(runtime, {
        row: rowFrom(text, { row, image, alt }),
        session,
        ...options,
      });
      const { id, state, uri } = json.slot;
      return { json, text: () => (json.dryRun ? `It would go out in ${id}.` : `${id} is ${state}: ${uri}`) };
    },
  });
}

async function importHistory(session: Session, { channel, dryRun, ...others }: ImportFlags, files: string[]) {
  if (files.length > 0 || Object.keys(others).length > 0) {
    throw new Failure(
      'usage',
      '--history reads the account, and takes only --channel and --dry-run. For files, use --as-history.',
    );
  }
  const { runtime, operations, terminal } = session;
  const result = await withProgress(terminal.stderr, (progress) =>
    operations.importHistory({ ...runtime, progress }, { channel, dryRun }),
  );
  return taken(session, result);
}

function taken({ print }: Session, result: Intake, warnings: Problem[] = []): Outcome {
  const json = { ...result, warnings: [...warnings, ...result.warnings] };
  return { json, text: () => intakeText(print, json) };
}

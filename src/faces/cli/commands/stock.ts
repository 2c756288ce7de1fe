import * as z from 'zod';
import { Failure } from '../../../domain/errors.ts';
import { rowSchema } from '../../../intake/row.ts';
import { add } from '../../../operations/items/add.ts';
import { importHistory } from '../../../operations/items/import-history.ts';
import { postNow } from '../../../operations/items/post-now.ts';
import { preview } from '../../../operations/items/preview.ts';
import { swap } from '../../../operations/items/swap.ts';
import type { Fields } from '../../../operations/operation.ts';
import { importFiles } from '../../../operations/stock-files/import.ts';
import { commandFor } from '../command-for.ts';
import { defineCommand } from '../define.ts';
import { type Intake, intakeText } from '../render/intake.ts';
import { renderPreview } from '../render/preview.ts';
import type { Session } from '../session.ts';
import { importFeedCommand } from './feeds.ts';
import { FILE_FLAGS, type FileFlags, readInput } from './file-flags.ts';
import { givenFeed, readPipe } from './given-feed.ts';
import { ROW_FLAGS, type RowFlags, rowFrom } from './row-flags.ts';

const group = 'Keep the stock';
const text = (result: Intake, { print }: Session) => intakeText(print, result);

/** The fields of a row that `add` has flags for. The others go in --row. */
const ADD_FIELDS = rowSchema
  .pick({
    id: true,
    at: true,
    plannedFor: true,
    reserve: true,
    series: true,
    category: true,
    expiresAt: true,
    repeat: true,
    replyTo: true,
    repost: true,
    spoiler: true,
    visibility: true,
  })
  .extend({ evergreen: z.boolean().optional().describe('Bring it back after each rest.') }).shape;

/** Live coverage is posted as it happens. */
const REFERENCES = rowSchema.pick({ id: true, replyTo: true, repost: true }).shape;

const addOne = commandFor(add, {
  group,
  summary: 'Queue one item',
  args: '[text]',
  without: ['rows', 'unreadable', 'as'],
  fields: ADD_FIELDS,
  flags: ROW_FLAGS,
  examples: [
    'add "Worth a read https://example.com/a"',
    'add "Doors open" --at "2027-01-05 09:00"',
    'add "The new office" --image office.jpg --alt "A desk by a window"',
    'add "It has shipped" --channels posts,toots --variant "toots=It has shipped! #release"',
    `add --row '{"id": "tip-1", "text": "A tip for any day", "reserve": true}'`,
  ],
  input(given: RowFlags & Fields) {
    const { row, rest } = rowFrom(given, Object.keys(ADD_FIELDS));
    return { rows: [{ data: row }], ...rest };
  },
  text,
});

interface ImportFlags extends FileFlags {
  files: string[];
  asHistory?: true;
  asNew?: true;
  channel?: string;
  dryRun?: true;
}

function standingIn({ asHistory, asNew }: Partial<ImportFlags>) {
  if (asHistory && asNew) throw new Failure('usage', 'Give --as-history or --as-new, not both.');
  return asHistory ? 'history' : asNew && 'new';
}

const importStock = commandFor(importFiles, {
  group,
  args: '[files...]',
  without: ['rows', 'unreadable', 'as', 'stock'],
  flags: {
    '--history': "with no files: read the account's own posts, so that the gates know them",
    '--as-history': 'these have been published: remember them for the gates, and never send them',
    '--as-new': "queue articles even though their dates are past, or a feed's fresh entries",
    ...FILE_FLAGS,
  },
  examples: [
    'import stock.jsonl --dry-run',
    'import stock.jsonl --sync',
    'import buffer.csv --date-order dmy',
    'import - < stock.json',
    'import drafts/ --channel articles',
    'import site/posts/ --as-history',
    'import https://example.com/feed.xml --as-history',
    'import --history',
  ],
  async input({ files, asHistory, asNew, ...flags }: ImportFlags, session) {
    if (files.length === 0) throw new Failure('usage', 'Name a file or a folder, or "-" for standard input.');
    const as = standingIn({ asHistory, asNew });
    const input = await readInput(session, files, flags, as);
    const { stockFiles } = await import('../../../intake/stock-files.ts');
    return { ...input, as, stock: stockFiles(files, input.rows, session.terminal.cwd, session.dir) } as const;
  },
  text,
});

const importAccount = commandFor(importHistory, {
  input({ files, channel, dryRun, ...others }: ImportFlags) {
    if (files.length === 0 && Object.keys(others).length === 0) return { channel, dryRun };
    throw new Failure(
      'usage',
      '--history reads the account, and takes only --channel and --dry-run. For files, use --as-history.',
    );
  },
  text,
});

export const STOCK = [
  addOne,
  defineCommand<ImportFlags & { history?: true }>({
    ...importStock,
    covers: [importAccount.name, importFeedCommand.name],
    async run(session, { history, ...given }, terminal) {
      if (history) return importAccount.run(session, given, terminal);
      const piped = await readPipe(given.files, session.terminal);
      const feed = given.format ? undefined : await givenFeed(given.files, session.terminal.cwd, piped);
      if (!feed) return importStock.run(session, { ...given, piped }, terminal);
      const { files: _, asHistory, asNew, channel, dryRun, ...others } = given;
      if (Object.keys(others).length > 0)
        throw new Failure('usage', 'A feed takes only --as-history or --as-new, --channel and --dry-run.');
      const as = standingIn({ asHistory, asNew });
      return importFeedCommand.run(session, { ...feed, as, channel, dryRun }, terminal);
    },
  }),
  commandFor(swap, {
    group,
    alias: 'swap-timely-stock',
    args: '<file>',
    without: ['rows', 'unreadable'],
    flags: FILE_FLAGS,
    examples: ['swap news.jsonl --dry-run', 'swap news.jsonl --displaced reserve'],
    input: ({ file, ...flags }: FileFlags & { file: string }, session) => readInput(session, [file], flags),
    text: (result, session) => `${text(result, session)}\n${result.displaced.message}`,
  }),
  commandFor(postNow, {
    group,
    args: '[text]',
    without: ['row'],
    fields: REFERENCES,
    flags: ROW_FLAGS,
    examples: ['post-now "It has shipped https://example.com/v2" --session release-2.0'],
    input({ session, ...given }: RowFlags & { session?: string }) {
      if (!session) throw new Failure('usage', 'Name the caller with --session. Each session may post once.');
      const { row, rest } = rowFrom(given, Object.keys(REFERENCES));
      return { row, session, ...rest };
    },
    text: ({ dryRun, slot, slots = [slot] }) =>
      slots
        .map(({ id, state, uri }) => (dryRun ? `It would go out in ${id}.` : `${id} is ${state}: ${uri}`))
        .join('\n'),
  }),
  commandFor(preview, {
    group,
    args: '[id-or-text]',
    without: ['id'],
    examples: [
      'preview p17',
      'preview "Worth a read https://example.com/a"',
      `preview --row '{"text": "Look", "images": ["shed.jpg"]}' --json`,
    ],
    text: (result, { print }) => renderPreview(print, result),
  }),
];

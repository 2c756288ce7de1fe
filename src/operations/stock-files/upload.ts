import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import { MARKDOWN_ENDING } from '../../domain/items/markdown.ts';
import { rowsOfFile } from '../../intake/file-rows.ts';
import { DATE_ORDERS } from '../../intake/formats.ts';
import { isEncoding } from '../../intake/input-text.ts';
import { refusal } from '../../intake/part.ts';
import { uploadedFiles } from '../../intake/stock-files.ts';
import { rowsShape } from '../changes/intake.ts';
import { defineOperation } from '../operation.ts';
import { correctingShape, importFiles } from './import.ts';
import { leavingOut } from './leave-out.ts';
import { timesOnceApproved } from './once-approved.ts';
import { uploadedShape, uploadView } from './upload-view.ts';

const options = {
  name: z.string('give the name of the file.').min(1).max(200).describe('It is never opened.'),
  channel: rowsShape.channel,
  ...correctingShape,
  partial: z.boolean().default(false).describe('Leave out the rows that are refused, and take the rest.'),
  encoding: z
    .string()
    .refine(isEncoding, 'try windows-1252, shift_jis or utf-16le.')
    .optional()
    .describe('If it is not UTF-8.'),
  dateOrder: z.enum(DATE_ORDERS).optional().describe('How to read 01/08/2027.'),
  ignoreColumn: z.array(z.string()).optional().describe('A column to leave out. It may be repeated.'),
  sheet: z.string().optional().describe('The sheet of a workbook to read.'),
};

/** All of its input but the bytes, which over HTTP are the body. */
export const uploadOptions = z.strictObject({ ...options, dryRun: z.boolean().default(false) });

/** `import`, for a file that is on the caller's machine. It has a route of its own, so it is not in the list. */
export const upload = defineOperation(
  {
    name: 'upload',
    summary: 'Import a CSV file, a workbook or JSON Lines, and say what becomes of each row.',
    scope: 'write',
    asksLimits: true,
    input: { ...options, bytes: z.custom<Uint8Array>() },
    output: uploadedShape,
  },
  // Without `readFile`, no row can name a file on this machine.
  async ({ readFile: _, face, ...given }, input) => {
    const runtime = { ...given, face: face === 'console' ? 'upload' : face } as const;
    const { name, bytes, partial, encoding, dateOrder, ignoreColumn, sheet, ...how } = input;
    if (partial && how.sync)
      throw new Failure(
        'usage',
        'A row that was left out would seem to have gone. Give "partial" or "sync".',
      );
    if (MARKDOWN_ENDING.test(name))
      throw refusal('wrong_format', name, 'An article is imported with its files, from the command line.');
    const part = await rowsOfFile(name, bytes, {
      encoding,
      dateOrder,
      ignoredColumns: ignoreColumn,
      sheets: sheet === undefined ? undefined : [sheet],
      channels: [...runtime.settings.channels.values()].filter(({ name }) => name === (how.channel ?? name)),
    });
    const stock = uploadedFiles(part.rows);
    const take = ({ rows, problems } = part) =>
      importFiles(runtime, { ...how, rows, unreadable: problems, stock });
    const { taken, refused } = partial ? await leavingOut(part, take) : { taken: await take(), refused: [] };
    const out = new Set(refused.map(({ row }) => row));
    const rows = part.rows.filter(({ row }) => !out.has(row));
    const onceApproved = await timesOnceApproved(runtime, how.dryRun ? taken.items : [], (unasking) =>
      importFiles(unasking, { ...how, force: true, rows, stock }),
    );
    return uploadView({ part, taken, refused, onceApproved }, runtime.face);
  },
);

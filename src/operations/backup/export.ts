import * as z from 'zod';
import { Failure, type Problem } from '../../domain/errors.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { listBookings } from '../../store/rows/post-nows.ts';
import { defineOperation } from '../operation.ts';
import { allChannels } from '../scope.ts';
import { problemsSchema } from '../views.ts';
import { channelRecords } from './channel-records.ts';
import { copyRecords } from './copies.ts';
import { engagementRecords } from './engagement-records.ts';
import { feedRecords } from './feed-records.ts';
import { kindOf, linesOf, writeWhole } from './file.ts';
import { toLine } from './lines.ts';
import { EXPORT_FORMAT, EXPORT_TYPE, type ExportRecord } from './records.ts';

export const exportTo = defineOperation(
  {
    name: 'export',
    summary: 'Write everything but secrets to one file.',
    scope: 'read',
    faces: ['cli'],
    input: {
      file: z.string().min(1),
      force: z.boolean().default(false).describe('Replace whatever file has that name.'),
    },
    output: {
      file: z.string(),
      format: z.number(),
      items: z.number(),
      slots: z.number(),
      images: z.number(),
      videos: z.number(),
      files: z.number().describe('Those that articles carry, and captions.'),
      warnings: problemsSchema,
    },
  },
  async (runtime, { file, force }) => {
    const refusal = (why: string) => new Failure('refused', [{ code: 'file_exists', file, message: why }]);
    const existing = await kindOf(file);
    if (existing === 'not-a-file') throw refusal('This is not a file. Give the name of one.');
    if (existing === 'foreign' && !force) {
      throw refusal('This file exists, and is not an export. Give another name, or --force to replace it.');
    }
    const counts = { items: 0, slots: 0, images: 0, videos: 0, files: 0 };
    const warnings: Problem[] = [];

    async function* lines() {
      // The end marker counts itself.
      let count = 1;
      for await (const record of allRecords(runtime, warnings)) {
        if (record.type === 'item') counts.items++;
        if ('hash' in record) counts[`${record.type}s`]++;
        if (record.type === 'slot' || (record.type === 'item' && record.heldBy)) counts.slots++;
        count++;
        yield toLine(record);
      }
      // On the day the data is lost, a nightly export must not take the last copy with it.
      if (counts.items === 0 && existing === 'export' && !force && (await holdsItems(file))) {
        throw refusal(
          'The store has no items, and this earlier export has. Give another name, or --force to replace it.',
        );
      }
      yield toLine({ type: 'end', lines: count });
    }

    await writeWhole(file, lines());
    return { file, format: EXPORT_FORMAT, ...counts, warnings };
  },
);

async function holdsItems(file: string): Promise<boolean> {
  for await (const line of linesOf(file)) if (line.startsWith('{"type":"item"')) return true;
  return false;
}

async function* allRecords(runtime: Runtime, warnings: Problem[]): AsyncGenerator<ExportRecord> {
  const newCopies = copyRecords(runtime.blobs, warnings);
  yield { type: EXPORT_TYPE, format: EXPORT_FORMAT, exportedAt: runtime.clock.now() };
  const feeds = await feedRecords(runtime);
  for (const { name } of await allChannels(runtime)) {
    for await (const record of channelRecords(runtime, name)) {
      if (record.type === 'item') yield* newCopies(record.item);
      if (record.type === 'recurrence')
        yield* newCopies({ ...record.recurrence.pattern, id: record.recurrence.id });
      yield record;
    }
    yield* engagementRecords(runtime.store, name);
  }
  for (const booking of await listBookings(runtime.store)) yield { type: 'booking', ...booking };
  yield* feeds;
}

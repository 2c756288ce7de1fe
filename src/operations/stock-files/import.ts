import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import type { StockFiles } from '../../intake/stock-files.ts';
import { rowsShape, takeIn, takenShape } from '../changes/intake.ts';
import { updatingShape } from '../changes/match.ts';
import { defineOperation } from '../operation.ts';
import { forceFlag } from '../scope.ts';
import { itemSchema, itemView } from '../views.ts';
import { Reading } from './reading.ts';
import { remember } from './remember.ts';

export const correctingShape = {
  update: updatingShape.update.describe('Let a row that has changed replace its unsent item.'),
  sync: z.boolean().default(false).describe('Update, and cancel the unsent items whose rows have gone.'),
  force: forceFlag,
};

export const importFiles = defineOperation(
  {
    name: 'import',
    summary: 'Queue rows and articles, all or none. Those already in are skipped.',
    scope: 'write',
    asksLimits: true,
    faces: ['cli'],
    input: {
      ...rowsShape,
      stock: z.custom<StockFiles>(),
      ...updatingShape,
      ...correctingShape,
    },
    output: {
      ...takenShape,
      cancelled: z.number(),
      items: z.array(
        itemSchema.extend({
          outcome: z.enum(['added', 'updated', 'skipped', 'cancelled']),
          row: z.int().optional().describe('Its row in its file.'),
        }),
      ),
    },
  },
  async (runtime, { stock, update, sync, as, force, ...input }) => {
    // A file that could not be read has its own problem to report.
    if (sync && stock.files.size === 0 && input.unreadable.length === 0)
      throw new Failure(
        'usage',
        'Standard input does not say which file it is. To use --sync, name the file.',
      );
    // A batch that loses a race starts again, with a new reading.
    let reading: Reading | undefined;
    const taken = await takeIn(runtime, input, { force }, (batch) => {
      reading = new Reading(batch, stock, { update: update || sync, sync, as });
      return reading;
    });
    const { notes = new Map(), cancelled = [], warnings = [] } = reading ?? {};
    await remember(runtime, notes);
    return {
      ...taken,
      cancelled: cancelled.length,
      items: [
        ...taken.items.map((item) => ({ ...item, row: reading?.rows.get(item.id) })),
        ...cancelled.map((item) => ({
          ...itemView(item, runtime),
          outcome: 'cancelled' as const,
        })),
      ],
      warnings: [...taken.warnings, ...warnings],
    };
  },
);

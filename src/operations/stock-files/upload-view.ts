import * as z from 'zod';
import { grouped } from '../../domain/corrections/pair.ts';
import type { Problem } from '../../domain/errors.ts';
import { headlineOf, shortened } from '../../domain/items/headline.ts';
import type { Face } from '../../domain/problems/faces.ts';
import { worded } from '../../domain/problems/finding.ts';
import type { Part } from '../../intake/part.ts';
import { movedSchema } from '../changes/moved.ts';
import type { ResultOf } from '../operation.ts';
import { itemSchema, maybeTime, problemsSchema } from '../views.ts';
import type { importFiles } from './import.ts';

/** A file may have thousands of rows, so each gives only where its item stands. */
const landingSchema = itemSchema.pick({
  id: true,
  channel: true,
  state: true,
  lane: true,
  at: true,
  plannedFor: true,
  predictedAt: true,
  estimated: true,
  predictedRefusal: true,
  check: true,
});

const rowSchema = z.object({
  row: z.int().nullable().describe('Null for an item whose row has left the file.'),
  outcome: z.enum(['added', 'updated', 'skipped', 'cancelled', 'refused']),
  text: z.string().describe('Its title, or the start of its text.'),
  item: landingSchema.nullable(),
  onceApprovedAt: maybeTime.describe(
    'In a dry run: when it would go out if all that awaits approval had it.',
  ),
  problems: problemsSchema.describe('Why it is refused, or else its warnings.'),
});

export const uploadedShape = {
  added: z.number(),
  updated: z.number(),
  skipped: z.number(),
  cancelled: z.number(),
  refused: z.number().describe('The rows that "partial" left out.'),
  rows: z.array(rowSchema),
  moved: movedSchema,
  warnings: problemsSchema.describe('Those that are about no one row.'),
};

type Row = z.output<typeof rowSchema>;

/** As much as can be shown of a row that may be anything at all. */
const anyRow = z.object({ title: z.string().optional(), text: z.string().catch('') }).catch({ text: '' });

interface Outcome {
  part: Part;
  taken: ResultOf<typeof importFiles>;
  refused: Problem[];
  onceApproved: Map<string, string | null>;
}

/** An import's answer row by row, in the order of the file. */
export function uploadView({ part, taken, refused, onceApproved }: Outcome, face?: Face) {
  const { added, updated, skipped, cancelled, items, moved } = taken;
  const byRow = (problems: Problem[]) => grouped(problems, ({ row }) => (row === undefined ? [] : [row]));
  const warnings = [...(part.warnings ?? []), ...taken.warnings].map((each) => worded(face, each));
  const notes = byRow(warnings);
  // Equal rows are one item.
  const distinct = grouped(items, ({ id }) => [id]).values();
  const landed = [...distinct]
    .flatMap((same) => same.slice(0, 1))
    .map(
      (item): Row => ({
        row: item.row ?? null,
        outcome: item.outcome,
        text: shortened(headlineOf(item)),
        item: landingSchema.parse(item),
        onceApprovedAt: onceApproved.get(item.id) ?? null,
        problems: notes.get(item.row ?? 0) ?? [],
      }),
    );
  const written = new Map(part.rows.map(({ row, data }) => [row, data]));
  const leftOut = [...byRow(refused)].map(
    ([row, problems]): Row => ({
      row,
      outcome: 'refused',
      text: shortened(headlineOf(anyRow.parse(written.get(row)))),
      item: null,
      onceApprovedAt: null,
      problems: problems.map((each) => worded(face, each)),
    }),
  );
  const listed = new Set(landed.map(({ row }) => row));
  const place = ({ row }: Row) => row ?? Number.MAX_SAFE_INTEGER;
  return {
    added,
    updated,
    skipped,
    cancelled,
    refused: leftOut.length,
    rows: [...landed, ...leftOut].sort((a, b) => place(a) - place(b)),
    moved,
    warnings: warnings.filter(({ row }) => row === undefined || !listed.has(row)),
  };
}

import pMap from 'p-map';
import * as z from 'zod';
import { checksumOf } from '../../domain/checksum.ts';
import { Failure, type Problem } from '../../domain/errors.ts';
import type { Item, NewItem } from '../../domain/items/item.ts';
import { type Finding, finding } from '../../domain/problems/finding.ts';
import { type Entry, rawRowSchema, readRows } from '../../intake/entry.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { readItem } from '../../store/rows/items.ts';
import { groupsOf, identify } from '../groups/identify.ts';
import { joinGroup } from '../groups/members.ts';
import { itemSchema, problemsSchema } from '../views.ts';
import { type Batch, inBatch } from './batch.ts';
import { type Findings, hasNewPicture, investigator, needsFindings } from './findings.ts';
import { inLeftChannels } from './left-channels.ts';
import { type Match, matchById } from './match.ts';
import { movedSchema } from './moved.ts';
import type { Proposal } from './proposal.ts';

const LOOK_UPS_AT_ONCE = 8;

export const rowsShape = {
  rows: z.array(rawRowSchema),
  /** What could not even be read as a row. It refuses the batch, together with what is wrong with the rest. */
  unreadable: z.array(z.custom<Problem>()).default([]),
  channel: z
    .string()
    .optional()
    .describe('The channel of rows that name none. Several, with commas, cross-post them.'),
};

/** A row that is not in yet, as it stands. `stored` is the item that it is a new form of. */
export interface Newcomer {
  entry: Entry;
  proposal: Proposal;
  stored?: Item;
  fields: NewItem;
  /** Set if the row is as it was, and only a picture that it names has changed. */
  hasNewPicture?: boolean;
}

const outcomeSchema = z.enum(['added', 'updated', 'skipped']);
type Outcome = z.output<typeof outcomeSchema>;

/** The answer of every operation that takes rows in. */
export const takenShape = {
  added: z.number(),
  updated: z.number(),
  skipped: z.number(),
  items: z.array(itemSchema.extend({ outcome: outcomeSchema })),
  moved: movedSchema,
  warnings: problemsSchema,
};

/** What differs between the ways in. */
interface Way {
  /** Says which item each row is. By default, the one that has its id. */
  match?(entries: Entry[]): Promise<Match[]>;
  /** Proposes a row that is not in yet, or returns why it cannot be had. */
  admit(newcomer: Newcomer): Promise<Item | Finding>;
}

/** What every way in has in common. Rows that are in already are skipped before any check, so that a retry is safe. */
export async function takeIn(
  runtime: Runtime,
  { rows, unreadable, channel }: z.output<z.ZodObject<typeof rowsShape>>,
  options: Parameters<Batch['submit']>[0],
  wayFor: (batch: Batch) => Way,
) {
  const { entries: read, problems, warnings } = readRows(rows, runtime.settings.channels, channel);
  const investigate = investigator(runtime);

  return inBatch(runtime, async (batch) => {
    const way = wayFor(batch);
    // Proposing comes first, since it holds the revisions that everything read here then depends on.
    for (const channel of new Set(read.map((entry) => entry.channel))) await batch.proposalFor(channel);
    const { entries, problems: misnamed } = await identify(batch.work.tx, runtime.settings, read);
    const matches = await (way.match?.(entries) ?? matchById(batch, entries));
    const groups = groupsOf(entries, matches);
    const alreadyIn = new Set<Entry>();
    for (const [index, entry] of entries.entries()) {
      const { stored, isIn } = matches[index] ?? {};
      if (!stored || !isIn) continue;
      const comparable = stored.images && checksumOf(stored.content) === checksumOf(entry.content);
      if (!comparable || !(await hasNewPicture(runtime, stored, entry.origin.file))) alreadyIn.add(entry);
    }
    const unsent = entries.filter((entry) => !alreadyIn.has(entry) && entry.publishedAt === undefined);
    const doubled = await inLeftChannels(runtime, unsent);
    if (doubled.length > 0) throw new Failure('refused', doubled);
    const findings = new Map<Entry, Findings>();
    const outward = entries
      .filter(
        (entry) => !alreadyIn.has(entry) && (entry.publishedAt === undefined || entry.content.evergreen),
      )
      .filter(({ content }) => needsFindings(content));
    const lookInto = async (entry: Entry) => {
      findings.set(entry, await investigate({ ...entry, file: entry.origin.file }));
      runtime.progress?.('Fetching sources and images', findings.size, outward.length);
    };
    await pMap(outward, lookInto, { concurrency: LOOK_UPS_AT_ONCE });
    for (const problem of [...unreadable, ...problems, ...misnamed]) batch.refuse(problem);

    const firstRows = new Map<string, Entry>();
    const taken: [Item, Outcome][] = [];
    for (const [index, entry] of entries.entries()) {
      const { content, placement, checksum, origin } = entry;
      const { id = entry.id, stored, isIn } = matches[index] ?? {};
      const proposal = await batch.proposalFor(entry.channel);
      const twin = firstRows.get(id);
      const known = proposal.find(id) ?? (stored && (await readItem(batch.work.tx, stored.id)));
      firstRows.set(id, twin ?? entry);
      batch.trace({ ...entry, id });
      runtime.progress?.('Checking', index + 1, entries.length);
      const group = groups.get(entry);
      if (stored && group) await joinGroup(proposal, stored, group);
      const picturesOf = (row: Entry) => checksumOf([findings.get(row)?.images]);
      if (alreadyIn.has(entry) || (twin?.checksum === checksum && picturesOf(twin) === picturesOf(entry))) {
        if (known) taken.push([{ ...known, group: group ?? known.group }, 'skipped']);
        continue;
      }
      const { problems: faults = [], ...found } = findings.get(entry) ?? {};
      for (const fault of faults) batch.refuse({ ...origin, itemId: id, ...fault });
      const fields = {
        id,
        state: 'queued',
        content,
        placement,
        ...found,
        group,
        importedAs: [checksum],
        row: { last: entry.written },
      } satisfies NewItem;
      const result = twin
        ? clash(twin)
        : await way.admit({ entry, proposal, stored, fields, hasNewPicture: isIn });
      if ('code' in result) batch.refuse({ ...origin, itemId: id, check: 'input', ...result });
      else taken.push([result, stored ? 'updated' : 'added']);
    }

    const more = await batch.submit(options);
    const count = (wanted: Outcome) => taken.filter(([, outcome]) => outcome === wanted).length;
    return {
      added: count('added'),
      updated: count('updated'),
      skipped: count('skipped'),
      items: taken.map(([item, outcome]) => ({ ...batch.view(item), outcome })),
      moved: batch.moved(),
      warnings: [...warnings, ...more],
    };
  });
}

const clash = ({ origin: { file, row } }: Entry): Finding =>
  finding(
    'id_twice',
    `${row === undefined ? (file ?? 'An earlier row') : `Row ${row}`} has the same id and other content. Give each its own id.`,
    { field: 'id' },
  );

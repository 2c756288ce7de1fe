import * as z from 'zod';
import type { Problem } from '../../domain/errors.ts';
import type { Item } from '../../domain/items/item.ts';
import type { ChannelState } from '../../domain/schedule/channel.ts';
import { type Instant, rfc3339 } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { transact, type Work } from '../../runtime/work.ts';
import { presentName } from '../../settings/formerly.ts';
import { channelNamed } from '../../settings/schema.ts';
import {
  bumpRevision,
  readChannelState,
  readHorizon,
  saveChannelState,
  saveHorizon,
} from '../../store/rows/channels.ts';
import { replan } from '../changes/batch.ts';
import { defineOperation } from '../operation.ts';
import { problemsSchema, time } from '../views.ts';
import { partsOf } from './copies.ts';
import { catchUpOnFeeds } from './feed-records.ts';
import { readBack } from './read-back.ts';
import { readExport, surveyExport } from './read-export.ts';
import type { ExportRecord } from './records.ts';
import { underPresentName } from './rename-record.ts';
import { restoreChunk } from './restore-chunk.ts';

const CHUNK = 50;

export const restore = defineOperation(
  {
    name: 'restore',
    summary: 'Add what an export holds and the store lacks, and pause its channels.',
    scope: 'write',
    faces: ['cli'],
    input: { file: z.string().min(1) },
    output: {
      exportedAt: time,
      items: z.number(),
      slots: z.number(),
      images: z.number(),
      videos: z.number(),
      files: z.number(),
      kept: z.number(),
      clashes: z.number(),
      foundPublished: z.number(),
      channels: z.array(z.object({ name: z.string(), paused: z.boolean() })),
      warnings: problemsSchema,
    },
  },
  async (runtime, { file, dryRun }) => {
    const { exportedAt, channels: exported, lines } = await surveyExport(file);
    const states = exported.map((state) => ({
      ...state,
      name: presentName(runtime.settings.channels, state.name),
    }));
    for (const state of states) await transact(runtime, (work) => pauseSince(work, state, exportedAt));
    const { counts, warnings, unsent } = await writeRecords(runtime, file, lines);

    const channels = states.map(({ name }) => channelNamed(runtime.settings, name));
    const settled = new Set<string>();
    for (const channel of channels) {
      if (channel.removed) {
        const message = `Channel ${channel.name} is not in the settings. Its items are restored, and wait until it is.`;
        warnings.push({ code: 'channel_removed', message });
      } else if (!dryRun) {
        const own = unsent.filter((item) => item.channel === channel.name);
        const { found, warning } = await readBack(runtime, channel, own, exportedAt);
        counts.foundPublished += found.length;
        for (const id of found) settled.add(id);
        if (warning) warnings.push({ code: 'not_read_back', message: warning });
      }
    }
    if (!dryRun) warnings.push(...(await catchUpOnFeeds(runtime)));
    await replan(runtime, channels);
    return {
      exportedAt: rfc3339(exportedAt),
      ...counts,
      channels: states.map(({ name }) => ({ name, paused: true })),
      warnings: warnings.filter(({ itemId = '' }) => !settled.has(itemId)),
    };
  },
);

/** The pause dates from the export: a slot since then that this store never ran was not its to fill. */
async function pauseSince({ tx, now }: Work, exported: ChannelState, exportedAt: Instant): Promise<void> {
  const { name } = exported;
  const stored = await readChannelState(tx, name);
  const { pauses } = stored.pauses.length > 0 ? stored : exported;
  const from = Math.min(
    exportedAt,
    now(),
    pauses.find(({ until }) => until === undefined)?.from ?? exportedAt,
  );
  const over = pauses.filter(({ until }) => until !== undefined && until <= now());
  saveChannelState(tx, { ...exported, ...stored, pauses: [...over, { from }] });
  bumpRevision(tx, name);
  // A channel that is not in the settings is known by its horizon alone.
  if (!(await readHorizon(tx, name))) saveHorizon(tx, name, { timezone: 'UTC', slots: [], through: now() });
}

async function writeRecords(runtime: Runtime, file: string, lines: number) {
  const counts = {
    items: 0,
    slots: 0,
    images: 0,
    videos: 0,
    files: 0,
    kept: 0,
    clashes: 0,
    foundPublished: 0,
  };
  const warnings: Problem[] = [];
  const unsent: Item[] = [];
  const chunk: ExportRecord[] = [];
  let done = 0;

  const records = readExport(file);
  for await (const next of records) {
    done++;
    // A dry run leaves a video's parts unread.
    if (next.type === 'part') continue;
    if ('hash' in next) {
      if (next.type === 'video') {
        const chunks = partsOf(records, next.size, () => runtime.progress?.('Restoring', ++done, lines));
        await runtime.blobs.write(next.hash, { size: next.size, chunks });
      } else await runtime.blobs.put(next.hash, Buffer.from(next.base64, 'base64'));
      counts[`${next.type}s`]++;
      continue;
    }
    chunk.push(underPresentName(runtime.settings, next));
    if (chunk.length < CHUNK && next.type !== 'end') continue;
    for (const [record, { kind, slot, warning }] of await restoreChunk(runtime, chunk.splice(0))) {
      if (slot) counts.slots++;
      if (record.type !== 'item') continue;
      counts[COUNTED_AS[kind]]++;
      if (warning)
        warnings.push({
          code: kind === 'clash' ? 'id_taken' : 'differs_from_export',
          itemId: record.item.id,
          check: kind === 'clash' ? 'clash' : undefined,
          message: warning,
        });
      if (kind !== 'clash' && record.item.state !== 'published') unsent.push(record.item);
    }
    runtime.progress?.('Restoring', done, lines);
  }
  return { counts, warnings, unsent };
}

const COUNTED_AS = {
  restored: 'items',
  kept: 'kept',
  clash: 'clashes',
  published: 'foundPublished',
} as const;

import { randomUUID } from 'node:crypto';
import type { Clock } from '../../domain/ports.ts';
import { type Expected, LIMITS, STAMP, type Store, type Write } from '../engine/port.ts';
import { GOAL, PROGRESS, type Progress, readProgress, STAMPED } from './progress.ts';
import { rederiveHistory } from './rederive.ts';
import { type Contents, type Walk, walksOf } from './walks.ts';

export interface BackfillOptions extends Contents {
  store: Store;
  clock: Clock;
  /** Asked before each chunk, with the channel that it is in. Told no, the backfill stops until its next run. */
  mayGoOn(channel?: string): Promise<boolean>;
}

/** A chunk is one commit. It leaves room for the row of progress. */
const ROOM = { writes: LIMITS.writesPerCommit - 1, bytes: LIMITS.bytesPerCommit / 2 };
const PAGE = { plain: ROOM.writes, branching: 24 };

/** Something else changed a row of the chunk, or another backfill is at work. */
class Overtaken extends Error {}

/**
 * Brings every row to today's format, and stamps the store last. It gives whether it got that far. Readers do not
 * wait for it, so it may stop, be killed or run twice at once at any point.
 */
export async function backfill(options: BackfillOptions): Promise<boolean> {
  for (;;) {
    try {
      return await resume(options);
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
      if (!(await options.mayGoOn())) return false;
    }
  }
}

async function resume(options: BackfillOptions): Promise<boolean> {
  const { store, clock, channels, topics, mayGoOn } = options;
  const stored = await readProgress(store);
  let version: Expected = stored.version;
  const start = { goal: GOAL, at: clock.now(), wroteInPass: false, pk: '', after: '' };
  let progress: Progress = stored.progress ?? { ...start, pass: 1, written: 0 };
  let saved = stored.progress;

  async function commit(writes: Write[]): Promise<void> {
    const id = randomUUID();
    if ((await store.commit(id, writes)) === 'conflict') throw new Overtaken();
    version = id;
  }

  async function save(writes: Write[] = []): Promise<void> {
    const wroteInPass = progress.wroteInPass || writes.length > 0;
    progress = { ...progress, at: clock.now(), wroteInPass, written: progress.written + writes.length };
    await commit([...writes, { kind: 'put', key: PROGRESS, data: progress, expected: version }]);
    saved = progress;
  }

  async function stop(): Promise<false> {
    if (progress !== saved) await save();
    return false;
  }

  // The histories come first, since until then each gate reads a whole one.
  for (const channel of channels) {
    if (!(await rederiveHistory(store, channel, topics, () => mayGoOn(channel.name)))) return stop();
  }
  for (;;) {
    for (const walk of walksOf(store, options, progress.pass === 1)) {
      for (let ended = walk.pk < progress.pk; !ended; ) {
        if (!(await mayGoOn(walk.channel))) return stop();
        const chunk = await nextChunk(store, walk, walk.pk === progress.pk ? progress.after : '');
        progress = { ...progress, pk: walk.pk, after: chunk.after };
        if (chunk.writes.length > 0) await save(chunk.writes);
        ended = chunk.ended;
      }
    }
    if (!progress.wroteInPass) break;
    progress = { ...progress, ...start, pass: progress.pass + 1 };
  }
  await commit([
    { kind: 'delete', key: PROGRESS, expected: version },
    { kind: 'put', key: STAMP, data: STAMPED },
  ]);
  return true;
}

/** As much of a walk as fits in a commit. A row with more than that behind it is met again by the next chunk. */
async function nextChunk(store: Store, { table, pk, branches, workFor }: Walk, from: string) {
  const limit = branches ? PAGE.branching : PAGE.plain;
  const rows = await store.query({ table, pk, from: from && `${from}\u0001`, limit });
  const work = await Promise.all(rows.map(async (row) => ({ sk: row.sk, groups: await workFor(row) })));
  const writes: Write[] = [];
  let after = from;
  let bytes = 0;
  for (const { sk, groups } of work) {
    for (const group of groups) {
      bytes += Buffer.byteLength(JSON.stringify(group));
      if (writes.length + group.length > ROOM.writes || bytes > ROOM.bytes)
        return { writes, after, ended: false };
      writes.push(...group);
    }
    after = sk;
  }
  return { writes, after, ended: rows.length < limit };
}

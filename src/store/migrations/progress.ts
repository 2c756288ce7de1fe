import { TRAITS_VERSION } from '../../domain/sameness/version.ts';
import type { Instant } from '../../domain/time.ts';
import { FORMAT, type Key, type Row, STAMP, type Store } from '../engine/port.ts';

/** What a migration leads to. New traits call for one as a new format does. */
export const GOAL = `format ${FORMAT}, traits ${TRAITS_VERSION}`;

export const STAMPED = { goal: GOAL };

/** How far the backfill has got. It is written in the same commit as the rows that it has passed. */
export interface Progress {
  goal: string;
  /** When it last moved. */
  at: Instant;
  /** A row can move behind the backfill, so passes are made until one finds nothing to write. */
  pass: number;
  wroteInPass: boolean;
  /** The partition that it is in, and the last sort key that it has dealt with there. */
  pk: string;
  after: string;
  /** How many rows it has written. */
  written: number;
}

export const PROGRESS: Key = { ...STAMP, sk: 'migration' };

export async function isStamped(store: Store): Promise<boolean> {
  return ((await store.get(STAMP))?.data as { goal: string } | undefined)?.goal === GOAL;
}

/** New tables have no stamp until the keeper's first round, but neither have they anything to migrate. */
export async function isMigrationDue(store: Store): Promise<boolean> {
  if (await isStamped(store)) return false;
  const own = await store.query({ table: STAMP.table, pk: STAMP.pk });
  const channels = await store.query({ table: 'queue', pk: 'horizons' });
  const isEarlier = ({ outdated }: Row) => outdated;
  return own.some(({ sk }) => sk === STAMP.sk || sk === PROGRESS.sk) || [...own, ...channels].some(isEarlier);
}

/** That of a migration to another goal counts for nothing, but its version is needed to replace it. */
export async function readProgress(store: Store) {
  const row = await store.get(PROGRESS);
  const progress = row?.data as Progress | undefined;
  return { version: row?.version ?? null, progress: progress?.goal === GOAL ? progress : undefined };
}

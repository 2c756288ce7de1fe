import { Failure } from '../../domain/errors.ts';
import type { Clock } from '../../domain/ports.ts';
import { SECOND } from '../../domain/time.ts';
import { FORMAT } from '../../store/engine/port.ts';
import { hasNewRows } from '../../store/engine/sqlite-copy.ts';
import { type Database, formatOf, isOpenElsewhere } from '../../store/engine/sqlite-open.ts';

/** An engine writes its heartbeat each minute. */
const RECENT = 90 * SECOND;
const LAST_BEAT = `SELECT data ->> 'at' FROM store_rows WHERE tbl = 'queue' AND pk = 'keeper' AND sk = 'heartbeat'`;

/** SQLite's locks do not tell a second opening in this process from another process. */
const openings = new Map<string, number>();

/**
 * Gives the check to make before each write. An engine of an earlier release cannot read new rows, so it would miss
 * its slots. One that has just stopped has a recent heartbeat too, but no longer has the file open.
 */
export function guardEarlierEngine(db: Database, file: string, clock: Clock): () => void {
  let hasBegun = formatOf(db) === FORMAT;
  if (!hasBegun) openings.set(file, (openings.get(file) ?? 0) + 1);
  return () => {
    hasBegun ||= hasNewRows(db);
    if (hasBegun || openings.get(file) !== 1) return;
    const [beat] = (db.prepare(LAST_BEAT).raw().get() as [number] | undefined) ?? [];
    if (beat === undefined || Math.abs(clock.now() - beat) > RECENT || !isOpenElsewhere(db)) return;
    const message =
      `An engine of an earlier release seems to be running on ${file}, and would miss its slots if the data were ` +
      `upgraded to format ${FORMAT}. Nothing has been changed. Stop it, and any console or MCP server, then try again.`;
    throw new Failure('outside', [{ code: 'earlier_engine', message }]);
  };
}

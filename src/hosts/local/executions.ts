import { randomUUID } from 'node:crypto';
import type { Timers } from '../../domain/ports.ts';
import { slotId as idOfSlot, parseSlotId } from '../../domain/slot-run/slot.ts';
import { type Instant, MINUTE } from '../../domain/time.ts';
import { type Database, withoutFlush } from '../../store/engine/sqlite.ts';
import type { Cursor } from './stepper.ts';

export interface Execution extends Cursor {
  name: string;
}

/** What EventBridge Scheduler and Step Functions remember on AWS, kept in SQLite so that it outlives a crash. */
export interface Executions extends Timers {
  /**
   * Sends come first, and of those the latest: one that can still be on time does not wait behind a burst that is
   * already late. Other steps follow, oldest first.
   */
  dueChannels(now: Instant): string[];
  /** The due execution whose slot comes first, or that of one slot. */
  nextDue(channel: string, now: Instant, slotId?: string): Execution | undefined;
  nextWake(after: Instant): Instant | undefined;
  /** How many are for slots with this time, and wake by then. */
  countAt(at: Instant): number;
  /** When this execution next wakes, or its timer fires. */
  wakeOf(name: string): Instant | undefined;
  save(name: string, cursor: Cursor): void;
  finish(name: string): void;
  /**
   * Takes the right to run a channel's executions, unless a live process has it. Two executions of a slot are
   * harmless, so this is only to keep a second engine from repeating the first one's requests.
   */
  lease(channel: string, now: Instant): boolean;
  release(channel: string): void;
}

/** Bounds the wait when a dead engine's process id has passed to some other program. */
const LEASE = 2 * MINUTE;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS executions (
    name TEXT PRIMARY KEY, channel TEXT NOT NULL, state TEXT, input TEXT NOT NULL, wake_at INTEGER NOT NULL
  ) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS executions_by_time ON executions (wake_at, channel);
  CREATE INDEX IF NOT EXISTS executions_by_channel ON executions (channel, wake_at);
  CREATE TABLE IF NOT EXISTS leases (
    channel TEXT PRIMARY KEY, owner TEXT NOT NULL, pid INTEGER NOT NULL, until INTEGER NOT NULL
  ) WITHOUT ROWID;
`;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export function sqliteExecutions(db: Database): Executions {
  db.exec(SCHEMA);
  const owner = randomUUID();
  const select = (sql: string) => db.prepare(sql).raw();
  // Losing the newest of these writes to a power cut is the same as crashing just before them, which is harmless.
  const write = (sql: string) => {
    const statement = db.prepare(sql);
    return { run: (...values: unknown[]) => withoutFlush(db, () => statement.run(...values)) };
  };
  const set = write(`INSERT INTO executions VALUES (?, ?, NULL, ?, ?)
    ON CONFLICT DO UPDATE SET wake_at = excluded.wake_at WHERE state IS NULL`);
  const clear = write('DELETE FROM executions WHERE name = ? AND state IS NULL');
  const dueChannels = select(`SELECT channel FROM executions WHERE wake_at <= ?
    ORDER BY iif(state = 'dispatch', -wake_at, wake_at)`);
  // Within a channel, names sort as their slots' times do.
  const nextDue = select(`SELECT name, state, input, wake_at FROM executions
    WHERE channel = ? AND wake_at <= ? AND instr(name, ?) = 1 ORDER BY name LIMIT 1`);
  const nextWake = select('SELECT min(wake_at) FROM executions WHERE wake_at > ?');
  const countAt = select('SELECT count(*) FROM executions WHERE wake_at <= ? AND instr(name, ?) > 0');
  const wakeOf = select('SELECT wake_at FROM executions WHERE name = ?');
  const save = write('UPDATE executions SET state = ?, input = ?, wake_at = ? WHERE name = ?');
  const finish = write('DELETE FROM executions WHERE name = ?');
  const holder = select('SELECT owner, pid, until FROM leases WHERE channel = ?');
  const take = write(`INSERT INTO leases VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET owner = excluded.owner, pid = excluded.pid, until = excluded.until WHERE owner = ?`);
  const release = write('DELETE FROM leases WHERE channel = ? AND owner = ?');

  return {
    async set({ name, slotId, at }) {
      set.run(name, parseSlotId(slotId)?.channel, JSON.stringify({ slotId }), at);
    },
    async clear(name) {
      clear.run(name);
    },
    dueChannels: (now) => [...new Set((dueChannels.all(now) as [string][]).flat())],
    nextDue(channel, now, slotId = channel) {
      const row = nextDue.get(channel, now, slotId) as [string, string | null, string, Instant] | undefined;
      return row && { name: row[0], state: row[1] ?? undefined, input: JSON.parse(row[2]), wakeAt: row[3] };
    },
    nextWake: (after) => (nextWake.get(after) as [Instant | null])[0] ?? undefined,
    countAt: (at) => (countAt.get(at, idOfSlot('', at)) as [number])[0],
    wakeOf: (name) => (wakeOf.get(name) as [Instant] | undefined)?.[0],
    save(name, { state, input, wakeAt }) {
      save.run(state, JSON.stringify(input), wakeAt, name);
    },
    finish(name) {
      finish.run(name);
    },
    lease(channel, now) {
      const [last = '', pid = 0, until = 0] = (holder.get(channel) ?? []) as [string?, number?, Instant?];
      // In a container a restarted engine has the same process id as the one that died.
      if (now < until && pid !== process.pid && isRunning(pid)) return false;
      return take.run(channel, owner, process.pid, now + LEASE, last).changes > 0;
    },
    release(channel) {
      release.run(channel, owner);
    },
  };
}

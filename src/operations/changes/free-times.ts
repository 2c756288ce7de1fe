import { type Snapshot, takenTimes } from '../../domain/planning/snapshot.ts';
import { pinsKnownUntil } from '../../domain/planning/unread.ts';
import { loadRules } from '../../domain/recurring/load-rules.ts';
import { readingAt } from '../../domain/schedule/local-time.ts';
import type { Instant } from '../../domain/time.ts';
import { FIRST_DEPTH } from '../reports/outlook.ts';
import type { Proposal } from './proposal.ts';

async function isWantedByRule(
  { recurrences, channel: { timezone } }: Snapshot,
  at: Instant,
): Promise<boolean> {
  if (recurrences.length === 0) return false;
  const { wants } = await loadRules();
  const occasion = { at, reading: readingAt(at, timezone) };
  return recurrences.some((recurrence) => wants(recurrence, timezone, occasion));
}

/** Those of some times, in order, that can be pinned to. It reads the pins only as far as the caller goes. */
export async function* freeTimes(
  { read }: Proposal,
  timesIn: (snapshot: Snapshot) => Iterable<Instant>,
): AsyncGenerator<Instant, undefined> {
  let passed = 0;
  for (let depth = FIRST_DEPTH; ; depth *= 10) {
    const snapshot = await read({ depth });
    const taken = takenTimes(snapshot);
    const known = pinsKnownUntil(snapshot.unread);
    for (const at of timesIn(snapshot)) {
      if (at > known) break;
      if (at > passed && !taken.has(at) && !(await isWantedByRule(snapshot, at))) yield at;
    }
    if (!Number.isFinite(known)) return undefined;
    passed = known;
  }
}

import type { Item } from '../items/item.ts';
import { loadRules } from '../recurring/load-rules.ts';
import { isRunning, occurrenceOn } from '../recurring/recurrence.ts';
import { newSlot, type Slot } from '../slot-run/slot.ts';
import type { Instant } from '../time.ts';
import type { PlanLedger } from './plan-ledger.ts';
import type { Snapshot } from './snapshot.ts';

/** Gives the occurrences that the keeper has yet to make, in the order of their times and perhaps without end. */
export type ToCome = () => Iterable<{ at: Instant; item(): Item }>;

export async function occurrencesToCome({ channel, recurrences }: Snapshot, now: Instant): Promise<ToCome> {
  const running = recurrences.filter(isRunning);
  if (running.length === 0) return () => [];
  const { unmade } = await loadRules();
  return function* () {
    const rules = running.map((recurrence) => {
      const occasions = unmade(recurrence, channel.timezone, now);
      return { recurrence, occasions, next: occasions.next().value };
    });
    const timeOf = ({ next }: (typeof rules)[number]) => next?.at ?? Number.POSITIVE_INFINITY;
    for (;;) {
      const first = rules.reduce((a, b) => (timeOf(b) < timeOf(a) ? b : a));
      const { next, recurrence } = first;
      if (!next) return;
      yield { at: next.at, item: () => occurrenceOn(next, recurrence, channel, now) };
      first.next = first.occasions.next().value;
    }
  };
}

/**
 * A timetable with the slots that those occurrences will make. Each is pinned in the ledger as its slot is reached.
 * Once the timetable has run out, they go on only `until` then.
 */
export function* withOccurrences(slots: Iterable<Slot>, ledger: PlanLedger, until: Instant): Generator<Slot> {
  const coming = ledger.toCome()[Symbol.iterator]();
  let next = coming.next();
  function* pinUpTo(end: Instant, slot?: Slot): Generator<Slot> {
    for (; !next.done && next.value.at <= end; next = coming.next()) {
      const { at, item } = next.value;
      const isFree = !ledger.isPinned(at) && (at !== slot?.at || slot.state === 'scheduled');
      if (isFree) ledger.foresee(item());
      if (isFree && at !== slot?.at) yield newSlot(ledger.channel, at, true, ledger.now());
    }
  }
  for (const slot of slots) {
    yield* pinUpTo(slot.at, slot);
    yield slot;
  }
  yield* pinUpTo(until);
}

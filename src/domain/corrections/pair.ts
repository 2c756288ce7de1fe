import { type Evidence, evidenceFor, type Form, type OldForm } from './evidence.ts';
import type { Wording } from './likeness.ts';

/** The item that a row corrects, or those that it may correct. */
export type Pairing<Old> = { corrects: Old } | { mayCorrect: Old[] };

/** More items than this with one term, time or place are not told apart by it. It keeps the work near linear. */
const CROWD = 24;
const CANDIDATES = 8;
/** A pairing must lead its nearest rival by this much. */
const MARGIN = 0.1;

/** Finds which new rows are corrections of which items. `kept` are the wordings of the rows that have not changed. */
export function pairCorrections<Old extends OldForm, Row extends Form>(
  olds: Old[],
  rows: Row[],
  kept: Wording[],
): Map<Row, Pairing<Old>> {
  const pairings = pairEquals(olds, rows);
  const taken = new Set([...pairings.values()].flatMap((each) => ('corrects' in each ? each.corrects : [])));
  const weightOf = weights([...kept, ...[...olds, ...rows].map(({ wording }) => wording)]);
  const candidatesFor = candidates(olds.filter((old) => !taken.has(old)));
  const leads = rows
    .filter((row) => !pairings.has(row))
    .flatMap((row) =>
      candidatesFor(row).flatMap((old) => {
        const evidence = evidenceFor(old, row, weightOf);
        return evidence ? { old, row, ...evidence } : [];
      }),
    )
    .sort((a, b) => b.score - a.score);

  const byRow = grouped(leads, ({ row }) => [row]);
  const byOld = grouped(leads, ({ old }) => [old]);
  for (const lead of leads) {
    const { old, row } = lead;
    if (pairings.has(row) || taken.has(old)) continue;
    const isRival = (other: Evidence) => other !== lead && other.score > lead.score - MARGIN;
    const rivals = (byRow.get(row) ?? []).filter(
      (other) => isRival(other) && !taken.has(other.old) && !(old.isSent && other.old.isSent),
    );
    const isContested = byOld
      .get(old)
      ?.some((other) => isRival(other) && !('corrects' in (pairings.get(other.row) ?? {})));
    if (lead.isClear && rivals.length === 0 && !isContested) {
      pairings.set(row, { corrects: old });
      taken.add(old);
    } else pairings.set(row, { mayCorrect: [old, ...rivals.map((other) => other.old)] });
  }
  return pairings;
}

/** Unsent posts that say the very same differ only in their times. If as many have come as gone, they keep their order. */
function pairEquals<Old extends OldForm, Row extends Form>(olds: Old[], rows: Row[]): Map<Row, Pairing<Old>> {
  const pairings = new Map<Row, Pairing<Old>>();
  const gone = grouped(olds, ({ says, from, isSent }) => (isSent || from === 'perhaps' ? [] : [says]));
  for (const [says, come] of grouped(rows, ({ says, hasId }) => (hasId ? [] : [says]))) {
    const equals = gone.get(says) ?? [];
    const byTime = grouped(equals, ({ times }) => times);
    // Those that keep their times have had something else changed, and the evidence pairs them.
    if (equals.length < 2 || come.some(({ times }) => times.some((time) => byTime.has(time)))) continue;
    for (const [index, row] of come.entries()) {
      const corrects = equals.length === come.length ? equals[index] : undefined;
      if (corrects) pairings.set(row, { corrects });
      else if (equals.length > CROWD) pairings.set(row, { mayCorrect: equals.slice(0, CROWD) });
    }
  }
  return pairings;
}

/** A term in more than two forms is shared by more than a row and its correction: it is the frame of a series. */
function weights(wordings: Wording[]): (term: string) => number {
  const counts = new Map<string, number>();
  for (const { terms } of wordings) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const isCommonWord = (term: string) => !term.includes(' ') && wordings.length > CROWD;
  // In a long file any word may recur by chance, so there it is the pairs that mark a frame.
  return (term) => Math.min(1, 2 / (counts.get(term) ?? 1)) ** (isCommonWord(term) ? 0.5 : 2);
}

/** The few items that share the most rare terms, times and places with a row. */
function candidates<Old extends OldForm>(olds: Old[]): (row: Form) => Old[] {
  if (olds.length <= CROWD) return () => olds;
  const keysOf = ({ wording, times, gap }: Form) => [...wording.terms, ...times, ...(gap ? [gap] : [])];
  const index = grouped(olds, keysOf);
  return (row) => {
    const votes = new Map<Old, number>();
    for (const key of keysOf(row)) {
      const sharers = index.get(key) ?? [];
      if (sharers.length > CROWD) continue;
      for (const old of sharers) votes.set(old, (votes.get(old) ?? 0) + 1 / sharers.length);
    }
    const best = [...votes].sort(([, a], [, b]) => b - a).slice(0, CANDIDATES);
    return best.map(([old]) => old);
  };
}

/** Each value under each of its keys, in order. */
export function grouped<Key, Value>(values: Value[], keysOf: (value: Value) => Key[]): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) {
    for (const key of keysOf(value)) {
      const group = groups.get(key);
      if (group) group.push(value);
      else groups.set(key, [value]);
    }
  }
  return groups;
}

import type { SlotState } from '../../src/domain/slot-run/slot.ts';
import type { Slot, TrailEvent } from '../data/api.ts';

/** A state that the slot entered, and the checks that refused something on its way there. */
export interface Stop {
  state: SlotState;
  at: string;
  checks: string[];
}

export function pathOf(events: TrailEvent[]): Stop[] {
  const stops: Stop[] = [];
  const checks = new Set<string>();
  for (const { from, to, at, check } of events) {
    if (check) checks.add(check);
    if (from === to) continue;
    stops.push({ state: to as SlotState, at, checks: [...checks] });
    checks.clear();
  }
  return stops;
}

export interface Candidate {
  itemId: string;
  role: 'First choice' | 'Substitute';
  result: 'sent' | 'holding' | 'refused' | 'waiting' | 'unsent';
  check: string | null;
  reason: string;
}

/** Each item that the slot considered, in order, with the trail's last word on it. */
export function candidatesOf(slot: Slot, events: TrailEvent[]): Candidate[] {
  const candidates = new Map<string, Candidate>();
  for (const { itemId, from, check, reason } of events) {
    if (!itemId) continue;
    const role = candidates.get(itemId)?.role ?? (from === 'scheduled' ? 'First choice' : 'Substitute');
    const said = reason.replace(/^(Refused|Excluded by the filter|Passed over|Put back)\. /, '');
    candidates.set(itemId, {
      itemId,
      role,
      result: resultOf(slot, itemId, check, reason),
      check,
      reason: said,
    });
  }
  return [...candidates.values()];
}

function resultOf(slot: Slot, itemId: string, check: string | null, reason: string): Candidate['result'] {
  if (slot.itemId === itemId) return ['published', 'substituted'].includes(slot.state) ? 'sent' : 'holding';
  if (!check) return 'unsent';
  return /^(Passed over|Put back)\./.test(reason) ? 'waiting' : 'refused';
}

/** A trail lists the first twenty exclusions of a search, and counts the rest. */
export const unlistedIn = (events: TrailEvent[]): number =>
  events.reduce((sum, { reason }) => sum + Number(/^(\d+) more candidate/.exec(reason)?.[1] ?? 0), 0);

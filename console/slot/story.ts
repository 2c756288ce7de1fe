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
  /** What there was against it, if that is why it was not sent. */
  objection: TrailEvent['objection'];
  /** The trail's last word on it, unless that only repeats the result. */
  reason?: string;
}

/** Each item that the slot considered, in order. */
export function candidatesOf(slot: Slot, events: TrailEvent[]): Candidate[] {
  const candidates = new Map<string, Candidate>();
  for (const { itemId, from, code, objection, reason } of events) {
    if (!itemId) continue;
    const role = candidates.get(itemId)?.role ?? (from === 'scheduled' ? 'First choice' : 'Substitute');
    candidates.set(itemId, {
      itemId,
      role,
      result: resultOf(slot, itemId, objection),
      objection,
      reason: code === 'sent' ? undefined : (objection?.reason ?? reason),
    });
  }
  return [...candidates.values()];
}

function resultOf(slot: Slot, itemId: string, objection: Candidate['objection']): Candidate['result'] {
  if (slot.itemId === itemId) return ['published', 'substituted'].includes(slot.state) ? 'sent' : 'holding';
  if (!objection) return 'unsent';
  return objection.waits ? 'waiting' : 'refused';
}

/** A trail lists the first twenty exclusions of a search, and counts the rest. */
export const unlistedIn = (events: TrailEvent[]): number =>
  events.reduce((sum, { count }) => sum + (count ?? 0), 0);

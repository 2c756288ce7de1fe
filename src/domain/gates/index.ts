import type { Item } from '../items/item.ts';
import type { Channel } from '../schedule/channel.ts';
import type { Instant } from '../time.ts';
import { circlesOf } from './circles.ts';
import type { Gate, GateContext, Note, Objection } from './gate.ts';
import { GATES } from './list.ts';

// The questions that the rest of Slotline asks of the gates. None of it knows a gate by name.

export function objectionsTo(item: Item, context: GateContext): Objection[] {
  const objections: Objection[] = [];
  for (const gate of GATES) {
    const verdict = gate.check(item, context);
    if (verdict) objections.push({ ...verdict, check: gate.name });
  }
  return objections;
}

export function notesOn(item: Item, context: GateContext): Note[] {
  return GATES.flatMap((gate) =>
    [gate.note?.(item, context) ?? []].flat().map((note) => ({ ...note, check: gate.name })),
  );
}

export const gateNamed = (check: string | undefined): Gate | undefined =>
  GATES.find(({ name }) => name === check);

/** A quick way past the gates for the many items that none of them could tell to wait. */
export const mayWait = (item: Item, channel: Channel): boolean =>
  GATES.some((gate) => gate.mayWait?.(item, channel));

/** Whether a later turn can make this check refuse an item that it passes now. */
export const isTimed = (check: string | undefined): boolean => gateNamed(check)?.passesUntil !== undefined;

/** The gate that time will turn against the item soonest, and the last instant at which it passes. */
export function firstToRefuse(item: Item, channel: Channel, { atIntake = false } = {}) {
  let first: { check: string; after: Instant } | undefined;
  for (const gate of GATES) {
    const after = gate.passesUntil?.(item, channel, atIntake);
    if (after !== undefined && (!first || after < first.after)) first = { check: gate.name, after };
  }
  return first;
}

/** The last instant at which every gate would let the item go out, if it has one. */
export const passesUntil = (...asked: Parameters<typeof firstToRefuse>): Instant | undefined =>
  firstToRefuse(...asked)?.after;

/** The last instant at which a request for the item may start. With no limit, that is infinity. */
export const lastStart = (item: Item, channel: Channel): Instant =>
  Math.min(
    ...[passesUntil(item, channel), ...GATES.map((gate) => gate.endsAt?.(item))].filter(
      (at) => at !== undefined,
    ),
  );

/** The ids of the items that must go out before this one. */
export const prerequisitesOf = (item: Item): string[] =>
  GATES.map((gate) => gate.follows?.(item)).filter((id) => id !== undefined);

const circles = new WeakMap<GateContext['items'], Map<string, string>>();

/** The gate that makes the item wait for another which, however indirectly, waits for it. `items` must not change. */
export function circularGate(item: Item, items: GateContext['items']): Gate | undefined {
  const awaitedBy = (id: string) => {
    const other = items.get(id);
    return other && other.state !== 'published' ? prerequisitesOf(other) : [];
  };
  return GATES.find((gate) => {
    const first = gate.follows?.(item);
    if (first === undefined || first === item.id) return false;
    const leaders = circles.get(items) ?? circlesOf(items.keys(), awaitedBy);
    circles.set(items, leaders);
    return leaders.get(first) === leaders.get(item.id);
  });
}

import type { BreachReason, Slot, SlotState } from './slot.ts';

/** How well these slots were filled. One that was skipped, or has yet to run, counts in no rate. */
export function fillOf(slots: Pick<Slot, 'state' | 'reason'>[]) {
  const count = (state: SlotState) => slots.filter((slot) => slot.state === state).length;
  const outcomes = {
    published: count('published'),
    substituted: count('substituted'),
    breached: count('breached'),
    unconfirmed: count('unconfirmed'),
  };
  const due = Object.values(outcomes).reduce((a, b) => a + b);
  const filled = outcomes.published + outcomes.substituted;
  const rate = (part: number) => (due === 0 ? null : part / due);

  const breaches: Partial<Record<BreachReason, number>> = {};
  for (const { reason } of slots.filter(({ state }) => state === 'breached')) {
    breaches[reason as BreachReason] = (breaches[reason as BreachReason] ?? 0) + 1;
  }
  return {
    due,
    filled,
    ...outcomes,
    skipped: count('skipped'),
    fillRate: rate(filled),
    unaidedRate: rate(outcomes.published),
    breaches,
  };
}

/** Rounded down, so that only a perfect record reads 100%. The small addend undoes a float's own rounding. */
export function percent(rate: number, decimals = 1): string {
  const scale = 10 ** decimals;
  return `${Math.floor(rate * 100 * scale + 1e-9) / scale}%`;
}

import * as z from 'zod';
import { type BreachReason, isFilled, type Slot, type SlotState } from '../../domain/slot-run/slot.ts';
import { DAY } from '../../domain/time.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listSlots } from '../../store/rows/slots.ts';
import { query } from '../operation.ts';
import { channelFilter, channelsIn, idleWarnings } from '../scope.ts';
import { periodShape, readPeriod } from './period.ts';

/** How well the slots of a period were filled; by default, those of the last 30 days. */
export const report = query(
  z.strictObject({ channel: channelFilter, ...periodShape }),
  async (runtime, { channel: name, ...period }) => {
    const tx = new Transaction(runtime.store);
    const byChannel = new Map<string, Slot[]>();
    const channels = await channelsIn(runtime, name);
    for (const channel of channels) {
      const { since, until } = readPeriod(period, 30 * DAY, channel, runtime.clock.now());
      byChannel.set(channel.name, await listSlots(tx, channel.name, since, until));
    }
    const each = [...byChannel].map(([name, slots]) => ({ name, ...figures(slots) }));
    return {
      ...figures([...byChannel.values()].flat()),
      channels: each,
      warnings: await idleWarnings(runtime, channels),
    };
  },
);

function figures(slots: Slot[]) {
  const count = (state: SlotState) => slots.filter((slot) => slot.state === state).length;
  const outcomes = {
    published: count('published'),
    substituted: count('substituted'),
    breached: count('breached'),
    unconfirmed: count('unconfirmed'),
  };
  // A skipped slot was not meant to be filled, so it counts in no rate.
  const due = Object.values(outcomes).reduce((a, b) => a + b);
  const rate = (part: number) => (due === 0 ? null : part / due);

  const lateness = slots
    .filter(isFilled)
    .map(({ at, sentAt = at }) => Math.max(0, sentAt - at))
    .sort((a, b) => a - b);
  const percentile = (share: number) => lateness[Math.ceil(share * lateness.length) - 1] ?? null;

  const breaches: Partial<Record<BreachReason, number>> = {};
  for (const { reason } of slots.filter(({ state }) => state === 'breached')) {
    breaches[reason as BreachReason] = (breaches[reason as BreachReason] ?? 0) + 1;
  }
  return {
    due,
    ...outcomes,
    skipped: count('skipped'),
    fillRate: rate(outcomes.published + outcomes.substituted),
    unaidedRate: rate(outcomes.published),
    latenessMs: { median: percentile(0.5), p95: percentile(0.95), max: percentile(1) },
    breaches,
  };
}

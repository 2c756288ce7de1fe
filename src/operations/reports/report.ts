import * as z from 'zod';
import { fillOf } from '../../domain/slot-run/fill-rate.ts';
import { BREACH_REASONS, isFilled, type Slot } from '../../domain/slot-run/slot.ts';
import { DAY } from '../../domain/time.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listSlots } from '../../store/rows/slots.ts';
import { defineOperation } from '../operation.ts';
import { channelFilter, channelsIn, idleWarnings } from '../scope.ts';
import { problemsSchema } from '../views.ts';
import { periodShape, readPeriod } from './period.ts';

const maybeNumber = z.number().nullable();

const figuresShape = {
  due: z.number().describe('The slots that have run and were not skipped.'),
  filled: z.number(),
  published: z.number(),
  substituted: z.number(),
  breached: z.number(),
  unconfirmed: z.number(),
  skipped: z.number(),
  fillRate: maybeNumber,
  unaidedRate: maybeNumber.describe('The share that needed no substitute.'),
  breaches: z.partialRecord(z.enum(BREACH_REASONS), z.number()),
  latenessMs: z.object({ median: maybeNumber, p95: maybeNumber, max: maybeNumber }),
};

export const report = defineOperation(
  {
    name: 'report',
    summary: 'Show fill rate, lateness and breaches by cause: by default for the last 30 days.',
    scope: 'read',
    input: { channel: channelFilter, ...periodShape },
    output: {
      ...figuresShape,
      channels: z.array(z.object({ name: z.string(), ...figuresShape })),
      warnings: problemsSchema,
    },
  },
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
  const lateness = slots
    .filter(isFilled)
    .map(({ at, sentAt = at }) => Math.max(0, sentAt - at))
    .sort((a, b) => a - b);
  const percentile = (share: number) => lateness[Math.ceil(share * lateness.length) - 1] ?? null;
  return {
    ...fillOf(slots),
    latenessMs: { median: percentile(0.5), p95: percentile(0.95), max: percentile(1) },
  };
}

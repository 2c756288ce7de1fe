import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import { fillOf } from '../../domain/slot-run/fill-rate.ts';
import { BREACH_REASONS, isFilled, type Slot } from '../../domain/slot-run/slot.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listSlots } from '../../store/rows/slots.ts';
import { engagementSchema, reportEngagement } from '../engagement/report.ts';
import { defineOperation } from '../operation.ts';
import { channelFilter, channelsIn, idleWarnings } from '../scope.ts';
import { instantView, maybeTime, problemsSchema } from '../views.ts';
import { lastDays, periodShape, readPeriod } from './period.ts';

const USUAL_DAYS = 30;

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
    summary: 'Show fill rate, lateness, breaches by cause, and engagement: by default for the last 30 days.',
    scope: 'read',
    input: {
      channel: channelFilter,
      days: z.int().min(1).max(3660).optional().describe('This many whole days, of which today is the last.'),
      ...periodShape,
      best: z.int().min(0).max(1000).default(10).describe('How many best posts.'),
    },
    output: {
      ...figuresShape,
      channels: z.array(z.object({ name: z.string(), since: maybeTime, until: maybeTime, ...figuresShape })),
      engagement: engagementSchema,
      warnings: problemsSchema,
    },
  },
  async (runtime, { channel: name, days, best, ...period }) => {
    const hasEnds = period.since !== undefined || period.until !== undefined;
    if (hasEnds && days)
      throw new Failure('usage', 'Give the period by its days or by its ends, and not both.');
    const now = runtime.clock.now();
    const tx = new Transaction(runtime.store);
    const byChannel = [];
    const periods = [];
    const channels = await channelsIn(runtime, name);
    for (const channel of channels) {
      const { since, until } = hasEnds
        ? readPeriod(period, 0, channel, now)
        : lastDays(days ?? USUAL_DAYS, channel, now);
      periods.push({ channel, since, until });
      const slots = await listSlots(tx, channel.name, since, until);
      byChannel.push({ name: channel.name, since: instantView(since), until: instantView(until), slots });
    }
    const each = byChannel.map(({ slots, ...which }) => ({ ...which, ...figures(slots) }));
    return {
      ...figures(byChannel.flatMap(({ slots }) => slots)),
      channels: each,
      engagement: await reportEngagement(runtime, periods, best),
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

import { Temporal } from 'temporal-polyfill';
import { advising } from '../domain/notices/notice.ts';
import { remedy } from '../domain/problems/sentence.ts';
import { isPaused } from '../domain/schedule/channel.ts';
import { localTime } from '../domain/schedule/local-time.ts';
import { fillOf, percent } from '../domain/slot-run/fill-rate.ts';
import type { Slot } from '../domain/slot-run/slot.ts';
import type { Instant } from '../domain/time.ts';
import type { Outlook } from '../operations/reports/look-ahead.ts';
import type { Transaction } from '../store/engine/transaction.ts';
import { listSlots } from '../store/rows/slots.ts';

const HOUR_OF_MONDAY = 9;

function latestDue(now: Instant, timezone: string): Temporal.ZonedDateTime {
  const local = Temporal.Instant.fromEpochMilliseconds(now).toZonedDateTimeISO(timezone);
  const monday = local.subtract({ days: local.dayOfWeek - 1 }).withPlainTime({ hour: HOUR_OF_MONDAY });
  return monday.epochMilliseconds <= now ? monday : monday.subtract({ weeks: 1 });
}

export const nextDigestAt = (now: Instant, timezone: string): Instant =>
  latestDue(now, timezone).add({ weeks: 1 }).epochMilliseconds;

/** The last whole week, Monday to Sunday, however many have gone unreported. A week with no slots has none. */
export async function digestOfWeek(tx: Transaction, outlook: Outlook, now: Instant) {
  const { name, timezone } = outlook.snapshot.channel;
  const end = latestDue(now, timezone).startOfDay();
  const start = end.subtract({ weeks: 1 });
  const slots = await listSlots(tx, name, start.epochMilliseconds, end.epochMilliseconds - 1);
  if (slots.length === 0) return [];
  const sentences = [`Week of ${start.toPlainDate()}:`, ...record(slots), stock(outlook)];
  const advice = advising(remedy('see_report', name));
  return [{ kind: 'digest' as const, message: sentences.join(' '), ...advice }];
}

function record(slots: Slot[]): string[] {
  const { due, filled, substituted, skipped, fillRate, breaches } = fillOf(slots);
  const none = skipped === slots.length ? 'every slot was skipped.' : 'no slot has run.';
  const causes = Object.entries(breaches).map(([cause, count]) => `${count} ${cause}`);
  return [
    fillRate === null
      ? none
      : `${filled} of ${due} slots filled (${percent(fillRate, 0)}), ${substituted} by a substitute.`,
    causes.length > 0 ? `Breaches: ${causes.join(', ')}.` : 'No breaches.',
  ];
}

function stock({ snapshot: { state, channel }, coming, emptyAt }: Outlook): string {
  if (isPaused(state)) return 'The channel is paused.';
  if (emptyAt !== undefined) return `Stock runs out on ${localTime(emptyAt, channel.timezone)}.`;
  const last = coming.at(-1);
  return last
    ? `Stock lasts at least through ${localTime(last.at, channel.timezone)}.`
    : 'No slot is coming.';
}

import { percent } from '../../../domain/slot-run/fill-rate.ts';
import type { ResultOf } from '../../../operations/operation.ts';
import type { forecast } from '../../../operations/reports/forecast.ts';
import type { report } from '../../../operations/reports/report.ts';
import type { slots } from '../../../operations/reports/slots.ts';
import type { trail } from '../../../operations/reports/trail.ts';

import { engagementText } from './engagement.ts';
import { counted, type Printer } from './printer.ts';
import { excerpt } from './table.ts';

export function forecastText(print: Printer, result: ResultOf<typeof forecast>): string {
  const sections = result.channels.map((summary) => {
    const { name } = summary;
    const rows = result.slots
      .filter(({ channel }) => channel === name)
      .map((slot) => ({
        'GOES OUT': print.time(slot.at, name),
        STATE: { breached: 'gap', skipped: slot.reason, substituted: 'substitute' }[slot.state as string],
        CATEGORY: slot.category,
        ITEM: slot.itemId,
        LABEL: print.time(slot.plannedFor, name),
        TEXT: excerpt(slot.text ?? ''),
      }));
    const refusals = result.refusals
      .filter(({ channel }) => channel === name)
      .map(({ itemId, at, state, check, reason }) => ({
        'WILL NOT GO OUT': itemId,
        WHEN: print.time(at, name),
        STATE: state,
        CHECK: check,
        WHY: reason,
      }));
    const waiting = result.waiting
      .filter(({ channel }) => channel === name)
      .map(({ itemId, check, reason }) => ({ WAITING: itemId, CHECK: check, WHY: reason }));
    const facts = [
      summary.paused && 'Paused. `slotline resume` restarts it.',
      summary.categories.length === 0 && stockOf(summary),
      summary.gaps > 0 && `${counted(summary.gaps, 'gap')}, from ${print.time(summary.firstGapAt, name)}.`,
      summary.awaitingApproval > 0 && `Waiting for approval: ${counted(summary.awaitingApproval, 'item')}.`,
      summary.hoursBehind > 0 && `The queue runs up to ${summary.hoursBehind} h behind its labels.`,
    ];
    return [
      `${print.heading(name)}\n${rows.length > 0 ? print.table(rows) : 'No slots in this period.'}`,
      refusals.length > 0 && print.table(refusals),
      waiting.length > 0 && print.table(waiting),
      summary.categories
        .flatMap((each) => (stockOf(each) ? `${each.name ?? 'No category'}: ${stockOf(each)}` : []))
        .join('\n'),
      facts.filter(Boolean).join(' '),
    ];
  });
  return sections.flat().filter(Boolean).join('\n\n');
}

type Stock = Omit<ResultOf<typeof forecast>['channels'][number]['categories'][number], 'name'>;

function stockOf({ daysOfStock, totalDaysOfStock, empty }: Stock) {
  if (daysOfStock === null || totalDaysOfStock === null) return undefined;
  if (empty) return 'The stock is empty.';
  const total = `${counted(totalDaysOfStock, 'day')} of eligible stock`;
  if (totalDaysOfStock === daysOfStock) return `${total}.`;
  return `${total} in all, and ${counted(daysOfStock, 'day')} until the first gap.`;
}

export function slotsText(print: Printer, result: ResultOf<typeof slots>): string {
  const table = print.byChannel(result.slots, (slot) => ({
    SLOT: slot.id,
    TIME: print.time(slot.at, slot.channel),
    STATE: slot.state,
    CYCLES: slot.substituteCycles || '',
    ITEM: slot.itemId,
    REASON: slot.reason,
  }));
  return table || 'No slots match. Slots are stored from the first `slotline add` or `slotline run`.';
}

export function trailText(print: Printer, { slot, item, events }: ResultOf<typeof trail>): string {
  const { channel = '', id, state, uri } = slot ?? item ?? {};
  const rows = events.map((event) => ({
    '#': event.seq,
    TIME: print.time(event.at, channel, { seconds: true }),
    STATE: event.from === event.to ? '' : event.to,
    ...(slot ? { ITEM: event.itemId } : { SLOT: event.slotId }),
    CHECK: event.check,
    BY: event.by,
    'WHAT HAPPENED': event.reason,
  }));
  const title = `${id} in ${print.heading(channel)} is ${state}${slot?.reason ? ` (${slot.reason})` : ''}.`;
  return [title, print.table(rows), uri].filter(Boolean).join('\n');
}

export function reportText(print: Printer, result: ResultOf<typeof report>): string {
  const share = (rate: number | null) => (rate === null ? '-' : percent(rate));
  const ms = (value: number | null) => (value === null ? '-' : `${value.toLocaleString('en')} ms`);
  const lines =
    result.channels.length > 1 ? [...result.channels, { ...result, name: '(all)' }] : result.channels;
  const table = print.table(
    lines.map((line) => ({
      CHANNEL: line.name,
      SLOTS: line.due,
      FILLED: share(line.fillRate),
      UNAIDED: share(line.unaidedRate),
      'MEDIAN LATE': ms(line.latenessMs.median),
      'MOST LATE': ms(line.latenessMs.max),
      SKIPPED: line.skipped || '',
      UNCONFIRMED: line.unconfirmed || '',
      BREACHES:
        Object.entries(line.breaches)
          .map(([cause, count]) => `${count} ${cause}`)
          .join(', ') || 'none',
    })),
  );
  const periods = result.channels.map(({ name, since, until }) => {
    // A day ends a millisecond before the next, which is too fine to print.
    const [from, to] = [print.time(since, name), print.time(until, name).replace(/ 23:59:59$/, '')];
    return `From ${from.replace(/ 00:00$/, '') || 'the first slot'} to ${to || 'now'}, by each channel's own clock.`;
  });
  return [[table, ...new Set(periods)].join('\n'), ...engagementText(print, result.engagement)].join('\n\n');
}

import type { Finding } from '../../domain/problems/finding.ts';
import { endOfDay } from '../../domain/schedule/local-time.ts';
import type { Instant } from '../../domain/time.ts';
import { DATE_ORDERS } from '../formats.ts';
import { parseWrittenTime, readTime, type TimeContext } from '../read-time.ts';

const LEADING_DAY = /^\d{4}-\d\d-\d\d(?=[T ])/;

/**
 * Reads an article's dates. The first is the one that the site shows, and the latest is its "not before". Where a
 * date is unclear, that is the latest that it could mean. Only with `complaints` does the first have to be readable.
 */
export function readDates(
  dates: string[],
  context: TimeContext,
  complaints?: Finding[],
): { dated?: Instant; notBefore?: Instant } {
  const read = (text: string, dateOrder = context.dateOrder) =>
    parseWrittenTime(text, { ...context, dateOrder })?.at;
  const dayOf = (text: string) => read(LEADING_DAY.exec(text)?.[0] ?? '');
  const meanings = dates.flatMap((text) => {
    const exact = read(text);
    if (exact !== undefined) return exact;
    const day = dayOf(text);
    if (day !== undefined) return endOfDay(day, context.timezone) + 1;
    return DATE_ORDERS.flatMap((order) => read(text, order) ?? []);
  });
  const [shown] = dates;
  const dated = shown === undefined ? undefined : (read(shown) ?? dayOf(shown));
  if (complaints && dated === undefined) readTime('date', shown, context, complaints);
  return { dated, notBefore: meanings.length > 0 ? Math.max(...meanings) : undefined };
}

import { type Finding, finding } from '../domain/problems/finding.ts';
import { fieldAt, remedy, say, type Words } from '../domain/problems/sentence.ts';
import { parseTime } from '../domain/schedule/local-time.ts';
import { DATE_ORDERS, type DateOrder } from './formats.ts';
import { yearFirst } from './written-time.ts';

/** What a time leaves unsaid: the channel gives the zone, and the file the order of day and month. */
export interface TimeContext {
  timezone: string;
  dateOrder?: DateOrder;
}

export function parseWrittenTime(text: string, { timezone, dateOrder }: TimeContext) {
  return parseTime(text, timezone) ?? parseTime(yearFirst(text, dateOrder) ?? '', timezone);
}

export function readTime(
  field: string,
  text: string | undefined,
  context: TimeContext,
  complaints: Finding[],
) {
  if (text === undefined) return undefined;
  const time = parseWrittenTime(text, context);
  if (!time)
    complaints.push(finding('bad_time', say`${fieldAt([field])} is not a time${faultOf(text, context)}`));
  return time;
}

function faultOf(text: string, { timezone, dateOrder }: TimeContext): Words {
  const quoted = `"${text.slice(0, 100)}"`;
  if (/^[45]\d{4}([.,]\d+)?( \d\d?:\d\d.*)?$/.test(text))
    return `: ${quoted} looks like a spreadsheet's count of days. Format the column as a date, and save it again.`;
  if (!DATE_ORDERS.some((order) => parseWrittenTime(text, { timezone, dateOrder: order })))
    return `: ${quoted}. Write it as 2027-01-05 09:00 or 2027-01-05T09:00:00+09:00.`;
  return dateOrder
    ? say` in the order ${dateOrder}: ${quoted}. ${remedy('change_date_order')}`
    : say` with one meaning: in ${quoted}, either the day or the month could come first. ${remedy('give_date_order')}`;
}

import type { CallToolResult } from '@modelcontextprotocol/server';
import type { Failure, FailureKind, Problem } from '../../domain/errors.ts';
import type { Offer } from '../../operations/offers.ts';
import type { Fields } from '../../operations/operation.ts';
import { fit } from './fit.ts';

/** The JSON is given as text alone, which every client reads. A structured copy would double its cost. */
export function answered(answer: Fields, { paged }: Offer): CallToolResult {
  const fitted = fit(lean({ ok: true, ...answer }));
  const cut = paged ? lengthOf(answer[paged]) - lengthOf(fitted[paged]) : 0;
  if (cut > 0) fitted.nextOffset = Number(answer.nextOffset ?? answer.total) - cut;
  return { content: [{ type: 'text', text: JSON.stringify(fitted) }] };
}

const HEADINGS: Record<FailureKind, string> = {
  refused: 'Refused:',
  usage: 'The arguments or the settings are wrong:',
  outside: 'Something outside Slotline failed:',
};

export function refused({ kind, problems, details }: Failure): CallToolResult {
  const fitted = fit(lean({ ok: false, ...details, problems }));
  const shown = fitted.problems as Problem[];
  const lines = [HEADINGS[kind], ...shown.map(lineOf)];
  if (shown.length < problems.length) lines.push(`...and ${problems.length - shown.length} more.`);
  return { isError: true, content: [{ type: 'text', text: lines.join('\n') }], structuredContent: fitted };
}

/** Drops each null field, and each empty list inside an entry. The answer's own lists stay, since "none" is an answer. */
function lean(answer: Fields): Fields {
  return JSON.parse(
    JSON.stringify(answer, function (this: unknown, _, value: unknown) {
      const saysNothing = value === null || (this !== answer && Array.isArray(value) && value.length === 0);
      return saysNothing && !Array.isArray(this) ? undefined : value;
    }),
  );
}

const lineOf = ({ row, channel, itemId, check, message }: Problem): string =>
  [
    '-',
    row && `row ${row}`,
    channel && `in ${channel}`,
    itemId && `(${itemId})`,
    check && `[${check}]`,
    message,
  ]
    .filter(Boolean)
    .join(' ');

const lengthOf = (list: unknown): number => (Array.isArray(list) ? list.length : 0);

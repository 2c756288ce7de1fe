import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Failure, FailureKind, Problem } from '../../domain/errors.ts';
import type { Offer } from '../../operations/offers.ts';
import type { Fields } from '../../operations/operation.ts';
import { fit } from './fit.ts';

export function answered(answer: Fields, { paged }: Offer): CallToolResult {
  const fitted = fit({ ok: true, ...answer });
  const cut = paged ? lengthOf(answer[paged]) - lengthOf(fitted[paged]) : 0;
  if (cut > 0) fitted.nextOffset = Number(answer.nextOffset ?? answer.total) - cut;
  return { content: [{ type: 'text', text: JSON.stringify(fitted) }], structuredContent: fitted };
}

const HEADINGS: Record<FailureKind, string> = {
  refused: 'Refused:',
  usage: 'The arguments or the settings are wrong:',
  outside: 'Something outside Slotline failed:',
};

export function refused({ kind, problems, details }: Failure): CallToolResult {
  const fitted = fit({ ok: false, ...details, problems });
  const shown = fitted.problems as Problem[];
  const lines = [HEADINGS[kind], ...shown.map(lineOf)];
  if (shown.length < problems.length) lines.push(`...and ${problems.length - shown.length} more.`);
  return { isError: true, content: [{ type: 'text', text: lines.join('\n') }], structuredContent: fitted };
}

const lineOf = ({ row, itemId, check, message }: Problem): string =>
  ['-', row && `row ${row}`, itemId && `(${itemId})`, check && `[${check}]`, message]
    .filter(Boolean)
    .join(' ');

const lengthOf = (list: unknown): number => (Array.isArray(list) ? list.length : 0);

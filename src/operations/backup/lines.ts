import { sha256 } from '../../domain/checksum.ts';
import { messageOf } from '../../domain/errors.ts';
import { describeIssue } from '../../intake/fields/common.ts';
import { EXPORT_FORMAT, EXPORT_TYPE, type ExportRecord, recordSchema } from './records.ts';
import { upgradeRecord } from './upgrade-record.ts';

const sumOf = (record: object): string => sha256(JSON.stringify(record)).slice(0, 16);

/** JSON allows two more line breaks inside a string, and some readers of lines would split there. */
export const toLine = (record: ExportRecord): string =>
  `${JSON.stringify({ ...record, sum: sumOf(record) })
    .replaceAll('\u2028', '\\u2028')
    .replaceAll('\u2029', '\\u2029')}\n`;

function parseObject(line: string): Record<string, unknown> | undefined {
  try {
    return { ...JSON.parse(line.trim()) };
  } catch {
    return undefined;
  }
}

/** The record in today's shape, or a sentence on what is wrong with the line. `format` is the file's. */
export function fromLine(line: string, format: number): ExportRecord | string {
  const parsed = parseObject(line);
  if (!parsed) return 'This line is cut short or damaged: it is not JSON.';
  const { sum, ...record } = parsed;
  // A later format may sum its lines another way, so this comes first.
  if (record.type === EXPORT_TYPE && Number(record.format) > EXPORT_FORMAT) {
    return `A newer Slotline wrote this (format ${record.format}; this one reads up to ${EXPORT_FORMAT}). Upgrade Slotline to restore it.`;
  }
  if (sum !== sumOf(record)) return 'This line has been damaged or edited: it does not match its checksum.';
  try {
    const { data, error } = recordSchema.safeParse(upgradeRecord(record, format));
    return data ?? `This line is not a valid record. ${error.issues.map(describeIssue)[0]}.`;
  } catch (error) {
    return `This line is not a valid record of format ${format}: ${messageOf(error)}.`;
  }
}

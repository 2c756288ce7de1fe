import { Failure } from '../../domain/errors.ts';
import type { ChannelState } from '../../domain/schedule/channel.ts';
import { videoChecker } from './copies.ts';
import { kindOf, linesOf } from './file.ts';
import { fromLine } from './lines.ts';
import { EXPORT_FORMAT, EXPORT_TYPE, type ExportRecord } from './records.ts';

const NOT_AN_EXPORT = {
  absent: 'There is no such file.',
  'not-a-file': 'This is not a file. Give the name of one.',
  foreign: 'This is not a Slotline export. To queue the rows of a file, use `slotline import`.',
};

/** The file's records. It throws at the first line that is wrong, and at the end if the file is not whole. */
export async function* readExport(file: string): AsyncGenerator<ExportRecord> {
  let row = 0;
  const refusal = (message: string) =>
    new Failure('refused', [{ code: 'bad_export', file, row: row || undefined, message }]);
  const kind = await kindOf(file);
  if (kind === 'foreign') row = 1;
  if (kind !== 'export') throw refusal(NOT_AN_EXPORT[kind]);

  const misplaced = placeChecker();
  const broken = videoChecker();
  let format = EXPORT_FORMAT;
  let ended = false;
  for await (const line of linesOf(file)) {
    row++;
    if (ended && line.trim() === '') continue;
    if (ended) throw refusal('There is more after the end marker. Restore one export at a time.');
    const record = fromLine(line, format);
    if (typeof record === 'string') throw refusal(record);
    const fault = broken(record) ?? misplaced(record, row);
    if (fault) throw refusal(fault);
    if (record.type === EXPORT_TYPE) format = record.format;
    ended = record.type === 'end';
    yield record;
  }
  if (!ended)
    throw refusal('The file is cut short: it stops here, with no end marker. Copy or export it again.');
}

function placeChecker(): (record: ExportRecord, row: number) => string | undefined {
  const seen = new Set<string>();
  const once = (name: string) => {
    if (seen.has(name)) return `${name} is in the file twice.`;
    seen.add(name);
    return undefined;
  };
  const within = (channel: string) =>
    seen.has(`Channel ${channel}`) ? undefined : `No earlier line names the channel ${channel}.`;

  return (record, row) => {
    switch (record.type) {
      case EXPORT_TYPE:
        return once('The header');
      case 'channel':
        return once(`Channel ${record.name}`);
      case 'slot':
        return within(record.slot.channel) ?? once(`Slot ${record.slot.id}`);
      case 'item': {
        const { id, channel, slotId } = record.item;
        return within(channel) ?? once(`Item ${id}`) ?? (slotId && once(`Slot ${slotId}`));
      }
      case 'end':
        return record.lines === row
          ? undefined
          : `The export had ${record.lines} lines, and this file has ${row}.`;
      default:
        return undefined;
    }
  };
}

/** Reads the whole file, so that one with any fault is refused before anything is written. */
export async function surveyExport(file: string) {
  const survey = { exportedAt: 0, channels: [] as ChannelState[], lines: 0 };
  for await (const record of readExport(file)) {
    survey.lines++;
    if (record.type === EXPORT_TYPE) survey.exportedAt = record.exportedAt;
    if (record.type !== 'channel') continue;
    const { type: _, ...state } = record;
    survey.channels.push(state);
  }
  return survey;
}

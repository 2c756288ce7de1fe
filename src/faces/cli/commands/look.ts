import { Failure } from '../../../domain/errors.ts';
import { forecast } from '../../../operations/reports/forecast.ts';
import { queue } from '../../../operations/reports/queue.ts';
import { filterShape } from '../../../operations/reports/queue-filter.ts';
import { report } from '../../../operations/reports/report.ts';
import { slots } from '../../../operations/reports/slots.ts';
import { trail } from '../../../operations/reports/trail.ts';
import { commandFor } from '../command-for.ts';
import { forecastText, reportText, slotsText, trailText } from '../render/reports.ts';
import type { Session } from '../session.ts';
import { harmless, type Terminal } from '../terminal.ts';

const CSV_FLAG = { '--csv': 'print CSV, for a spreadsheet' };

const csvWriter = () => import('../render/csv.ts');

/** A file gets the text as it is, so that it can be imported again. */
const shown = ({ stdout }: Terminal, csv: string) => (stdout.isTTY ? harmless(csv) : csv);

function withoutCsv({ csv, ...input }: { csv?: true }, { json }: Session) {
  if (csv && json) throw new Failure('usage', 'Give either --csv or --json.');
  return input;
}

export const LOOK = [
  commandFor(queue, {
    flags: { '--no-approved': 'only items that are not approved', ...CSV_FLAG },
    examples: ['queue', 'queue --state held,expired', 'queue --search "open day"', 'queue --csv > queue.csv'],
    input: withoutCsv,
    async text({ items }, { print, terminal }, { csv, ...filters }) {
      if (csv) return shown(terminal, (await csvWriter()).itemsCsv(items));
      if (items.length > 0) return print.items(items);
      return Object.keys(filterShape).some((name) => name in filters)
        ? 'No items match.'
        : 'No items. Queue one with `slotline add "Hello"`.';
    },
  }),
  commandFor(forecast, {
    examples: ['forecast', 'forecast --days 30 --channel posts'],
    text: (result, { print }) => forecastText(print, result),
  }),
  commandFor(slots, {
    flags: CSV_FLAG,
    examples: [
      'slots --state breached --since 7d',
      'slots --min-cycles 3',
      'slots --since 90d --csv > slots.csv',
    ],
    input: withoutCsv,
    text: async (result, { print, terminal }, { csv }) =>
      csv ? shown(terminal, (await csvWriter()).slotsCsv(result.slots)) : slotsText(print, result),
  }),
  commandFor(trail, {
    examples: ['trail posts-20270104T090000Z', 'trail p17'],
    async outcome(result, { runtime, print, stack }) {
      const { slotLink } = await import('../../../hosts/aws/admin/execution.ts');
      const slotId = result.slot?.id ?? result.item?.slotId;
      const executionUrl = stack && slotId ? await slotLink(stack, runtime.store, slotId) : null;
      const link = executionUrl
        ? `\nExecution${result.slot?.state === 'scheduled' ? ', once it starts' : ''}: ${executionUrl}`
        : '';
      return { json: { ...result, executionUrl }, text: () => trailText(print, result) + link };
    },
  }),
  commandFor(report, {
    examples: ['report', 'report --days 7', 'report --since 2027-01-01 --until 2027-01-31'],
    text: (result, { print }) => reportText(print, result),
  }),
];

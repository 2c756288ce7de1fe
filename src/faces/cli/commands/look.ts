import { Failure } from '../../../domain/errors.ts';
import { ITEM_STATES, type ItemState } from '../../../domain/items/item.ts';
import { SLOT_STATES, type SlotState } from '../../../domain/slot-run/slot.ts';
import { asList, asNumber, CHANNEL_OPTION, type Define } from '../define.ts';
import type { Session } from '../session.ts';

const group = 'Look';

const PERIOD_OPTIONS = {
  '--since <when>': "from this date or time in the channel's zone, or from an age such as 7d",
  '--until <when>': 'up to this time, or to the end of this date',
};

const CSV_OPTION = { '--csv': 'print CSV, for a spreadsheet' };

async function csvWriter({ json }: Session, csv: true | undefined) {
  if (csv && json) throw new Failure('usage', 'Give either --csv or --json.');
  return csv && import('../render/csv.ts');
}

export function lookCommands(define: Define): void {
  define<{ state?: ItemState[]; csv?: true }>('queue', {
    group,
    summary: 'List items in every state, with when each goes out',
    options: {
      '--state <states>': [`only these: ${ITEM_STATES.join(', ')}`, asList(ITEM_STATES)],
      ...CHANNEL_OPTION,
      ...CSV_OPTION,
    },
    examples: ['queue', 'queue --state held,expired', 'queue --csv > queue.csv'],
    async run(session, { csv, ...options }) {
      const { operations, runtime, print } = session;
      const writer = await csvWriter(session, csv);
      const json = await operations.queue(runtime, options);
      if (writer) return { json, text: () => writer.itemsCsv(json.items) };
      return {
        json,
        text: () => print.items(json.items) || 'No items. Queue one with `slotline add "Hello"`.',
      };
    },
  });

  define('forecast', {
    group,
    summary: 'Show what goes out when, and where the gaps are',
    options: { '--days <n>': ['how far ahead (default 7)', asNumber], ...CHANNEL_OPTION },
    examples: ['forecast', 'forecast --days 30 --channel posts'],
    async run({ operations, runtime, print, reports }, options) {
      const json = await operations.forecast(runtime, options);
      return { json, text: () => reports.forecastText(print, json) };
    },
  });

  define<{ state?: SlotState[]; csv?: true }>('slots', {
    group,
    summary: 'List slots: by default the last 7 days and what is planned',
    options: {
      '--state <states>': [`only these: ${SLOT_STATES.join(', ')}`, asList(SLOT_STATES)],
      ...PERIOD_OPTIONS,
      '--min-cycles <n>': ['only slots that searched for a substitute this often', asNumber],
      ...CHANNEL_OPTION,
      ...CSV_OPTION,
    },
    examples: [
      'slots --state breached --since 7d',
      'slots --min-cycles 3',
      'slots --since 90d --csv > slots.csv',
    ],
    async run(session, { csv, ...options }) {
      const { operations, runtime, print, reports } = session;
      const writer = await csvWriter(session, csv);
      const json = await operations.slots(runtime, options);
      if (writer) return { json, text: () => writer.slotsCsv(json.slots) };
      return { json, text: () => reports.slotsText(print, json) };
    },
  });

  define('trail <id>', {
    group,
    summary: "Tell a slot's or an item's story",
    examples: ['trail posts-20270104T090000Z', 'trail p17'],
    async run({ operations, runtime, print, reports, stack }, _, id) {
      const json = await operations.trail(runtime, { id });
      const { slotLink } = await import('../../../hosts/aws/admin/execution.ts');
      const slotId = json.slot?.id ?? json.item?.slotId;
      const executionUrl = stack && slotId ? await slotLink(stack, runtime.store, slotId) : null;
      const link = executionUrl
        ? `\nExecution${json.slot?.state === 'scheduled' ? ', once it starts' : ''}: ${executionUrl}`
        : '';
      return { json: { ...json, executionUrl }, text: () => reports.trailText(print, json) + link };
    },
  });

  define('report', {
    group,
    summary: 'Show fill rate, lateness and breaches: by default for the last 30 days',
    options: { ...PERIOD_OPTIONS, ...CHANNEL_OPTION },
    examples: ['report', 'report --since 2027-01-01 --until 2027-01-31'],
    async run({ operations, runtime, print, reports }, options) {
      const json = await operations.report(runtime, options);
      return { json, text: () => reports.reportText(print, json) };
    },
  });
}

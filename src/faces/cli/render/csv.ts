import { stringify } from 'csv-stringify/sync';
import type { CountedItemView } from '../../../operations/engagement/views.ts';
import type { SlotView } from '../../../operations/views.ts';

function csv<Row extends object>(rows: Row[], columns: (keyof Row & string)[]): string {
  const text = stringify(rows, {
    columns,
    header: true,
    // Without a byte order mark, Excel reads the file in the system's legacy encoding.
    bom: true,
    escape_formulas: true,
    // Some locales split cells at a semicolon, which must not start a formula in the middle of a text.
    quoted_string: true,
    record_delimiter: 'windows',
    cast: { boolean: String },
  });
  // Whoever prints it ends the last line.
  return text.slice(0, -1);
}

export const itemsCsv = (items: CountedItemView[]): string =>
  csv(
    items.map((item) => ({
      ...item,
      likeCount: item.engagement?.likes,
      repostCount: item.engagement?.reposts,
      replyCount: item.engagement?.replies,
      quoteCount: item.engagement?.quotes,
      sourceUrl: item.source?.url,
    })),
    [
      'id',
      'channel',
      'state',
      'lane',
      'at',
      'plannedFor',
      'predictedAt',
      'publishedAt',
      'title',
      'text',
      'sourceUrl',
      'topicKey',
      'slotId',
      'check',
      'reason',
      'uri',
      'category',
      'expiresAt',
      'origin',
      'group',
      'likeCount',
      'repostCount',
      'replyCount',
      'quoteCount',
    ],
  );

export const slotsCsv = (slots: SlotView[]): string =>
  csv(slots, [
    'id',
    'channel',
    'at',
    'oneOff',
    'state',
    'reason',
    'itemId',
    'substituteCycles',
    'sentAt',
    'uri',
    'detail',
  ]);

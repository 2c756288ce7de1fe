import { headlineOf } from '../../../domain/items/headline.ts';
import { localTime } from '../../../domain/schedule/local-time.ts';
import type { CountedItemView } from '../../../operations/engagement/views.ts';
import type { ItemView } from '../../../operations/views.ts';
import { channelNamed, type Settings } from '../../../settings/schema.ts';
import { type Output, paint } from '../terminal.ts';
import { excerpt, table } from './table.ts';

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Writes times in each channel's own zone, and says which zone that is. */
export class Printer {
  readonly #settings: Settings;
  readonly #output: Output;

  constructor(settings: Settings, output: Output) {
    this.#settings = settings;
    this.#output = output;
  }

  time(instant: string | null, channel: string, options?: { seconds: boolean }): string {
    return instant ? localTime(Date.parse(instant), this.#zone(channel), options) : '';
  }

  heading(channel: string): string {
    return `${paint(this.#output, 'bold', channel)} ${paint(this.#output, 'dim', `(${this.#zone(channel)})`)}`;
  }

  table(rows: Parameters<typeof table>[1]): string {
    return table(this.#output, rows);
  }

  /** One table for each channel that has rows. */
  byChannel<Row extends { channel: string }>(
    rows: Row[],
    cells: (row: Row) => Parameters<typeof table>[1][number],
  ): string {
    const channels = [...new Set(rows.map(({ channel }) => channel))];
    const section = (name: string) =>
      `${this.heading(name)}\n${this.table(rows.filter(({ channel }) => channel === name).map(cells))}`;
    return channels.map(section).join('\n\n');
  }

  items(items: (ItemView & Partial<CountedItemView>)[]): string {
    return this.byChannel(items, (item) => ({
      ID: item.id,
      STATE: item.state,
      LANE: item.state === 'published' ? '' : item.lane,
      CATEGORY: item.category,
      LABEL: this.time(item.plannedFor, item.channel),
      'GOES OUT': (item.estimated ? 'about ' : '') + this.time(item.predictedAt, item.channel),
      'WENT OUT': this.time(item.publishedAt, item.channel),
      LIKES: item.engagement?.likes,
      REPOSTS: item.engagement?.reposts,
      REPLIES: item.engagement?.replies,
      QUOTES: item.engagement?.quotes,
      TEXT: excerpt(headlineOf(item), 48),
      NOTE: note(item),
    }));
  }

  #zone(channel: string): string {
    return channelNamed(this.#settings, channel).timezone;
  }
}

function note({ check, reason, predictedRefusal: refusal, unpublished }: ItemView): string {
  if (unpublished) return unpublished.deletedAt ? 'Unpublished.' : 'Unpublished, but not deleted yet.';
  if (refusal)
    return `Will be ${refusal.state}${refusal.check ? ` by ${refusal.check}` : ''}. ${refusal.reason}`;
  return check ? `[${check}] ${reason}` : (reason ?? '');
}

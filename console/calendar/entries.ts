import { DAY } from '../../src/domain/time.ts';
import { type Forecast, read, readSlots, type Slot } from '../data/api.ts';
import { addDays, type Day, wallClock } from '../text/time.ts';
import { type Look, SLOT_LOOKS } from '../text/words.ts';
import type { Period } from './period.ts';

/** A slot as it is stored, as it is forecast, or both. */
export interface Entry {
  id: string;
  channel: string;
  at: string;
  /** In the zone on screen, as is its hour. */
  day: Day;
  hour: string;
  stored?: Slot;
  expected?: Forecast['slots'][number];
  /** The items that it is expected to set aside on the way. */
  refusals: Forecast['refusals'];
}

export interface Schedule {
  entries: Entry[];
  forecast: Forecast;
}

const LONGEST_FORECAST = 3660;

/** The slots of one channel, or of all, on the days of a period in `zone`. */
export async function readSchedule(
  channel: string | undefined,
  zone: string,
  { first, last }: Period,
  now: number,
): Promise<Schedule> {
  // Days to spare, since a day begins and ends at another time in each channel's zone.
  const [since, until] = [addDays(first, -2), addDays(last, 2)];
  const days = Math.ceil((Date.parse(until) - now) / DAY);
  const only = channel && { channel };
  const [slots, forecast] = await Promise.all([
    readSlots({ ...only, since, until }),
    read('forecast', { ...only, days: Math.min(Math.max(days, 8), LONGEST_FORECAST) }),
  ]);
  const entries = new Map<string, Entry>();
  function include({ id, channel, at }: Pick<Slot, 'id' | 'channel' | 'at'>, part: Partial<Entry>) {
    const [day = '', hour = ''] = at < since ? [] : wallClock(at, zone).split(/[T:]/);
    if (day >= first && day <= last)
      entries.set(channel + at, {
        id,
        channel,
        at,
        day,
        hour,
        refusals: [],
        ...entries.get(channel + at),
        ...part,
      });
  }
  for (const stored of slots) include(stored, { stored });
  for (const expected of forecast.slots) include(expected, { expected });
  for (const refusal of forecast.refusals) entries.get(refusal.channel + refusal.at)?.refusals.push(refusal);
  return { entries: [...entries.values()].sort((a, b) => Date.parse(a.at) - Date.parse(b.at)), forecast };
}

export type Kind = 'stored' | 'filled' | 'gap' | 'skipped';

/** Until a slot has taken an item or ended, its forecast says more than its row does. */
export function kindOf({ stored, expected }: Entry): Kind {
  if (!expected || (stored && stored.state !== 'scheduled' && stored.state !== 'substitute_search'))
    return 'stored';
  return expected.itemId ? 'filled' : expected.state === 'skipped' ? 'skipped' : 'gap';
}

export function lookOf(entry: Entry): Look {
  switch (kindOf(entry)) {
    case 'stored':
      return SLOT_LOOKS[entry.stored?.state ?? 'scheduled'];
    case 'filled':
      return { label: 'Forecast', tone: 'info', icon: 'clock' };
    case 'gap':
      return { label: 'Gap', tone: 'bad', icon: 'alert' };
    case 'skipped':
      return { label: 'Paused', tone: 'plain', icon: 'pause' };
  }
}

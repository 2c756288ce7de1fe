import { DAY } from '../../src/domain/time.ts';
import { type Forecast, read, readSlots, type Slot } from '../data/api.ts';
import { addDays, type Day, dayOf } from '../text/time.ts';
import { type Look, SLOT_LOOKS } from '../text/words.ts';

/** A slot as it is stored, as it is forecast, or both. */
export interface Entry {
  id: string;
  at: string;
  stored?: Slot;
  expected?: Forecast['slots'][number];
  /** The items that it is expected to set aside on the way. */
  refusals: Forecast['refusals'];
}

export interface Week {
  entries: Entry[];
  forecast: Forecast;
}

const LONGEST_FORECAST = 3660;

export async function readWeek(channel: string, zone: string, monday: Day, now: number): Promise<Week> {
  const sunday = addDays(monday, 6);
  // A day to spare, since the week ends later in some zones than in UTC.
  const days = Math.ceil((Date.parse(addDays(sunday, 2)) - now) / DAY);
  const [slots, forecast] = await Promise.all([
    readSlots({ channel, since: monday, until: sunday }),
    read('forecast', { channel, days: Math.min(Math.max(days, 8), LONGEST_FORECAST) }),
  ]);
  const entries = new Map<string, Entry>();
  for (const stored of slots) entries.set(stored.at, { id: stored.id, at: stored.at, stored, refusals: [] });
  for (const expected of forecast.slots) {
    const { id, at } = expected;
    const day = dayOf(at, zone);
    if (day >= monday && day <= sunday)
      entries.set(at, { id, at, refusals: [], ...entries.get(at), expected });
  }
  for (const refusal of forecast.refusals) entries.get(refusal.at)?.refusals.push(refusal);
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

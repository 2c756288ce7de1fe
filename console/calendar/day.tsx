import type { Day } from '../text/time.ts';
import { weekdayOf } from '../text/time.ts';
import type { Tone } from '../text/words.ts';
import { type Entry, kindOf, lookOf } from './entries.ts';

const DOTS_A_DAY = 12;
const GRAVEST_FIRST: Tone[] = ['doubt', 'bad', 'warn', 'info', 'good', 'plain'];

/** Of a day with too many slots to show, those that went wrong are kept, and then those that will. */
export function gravest(entries: Entry[], most: number): Entry[] {
  const rank = (entry: Entry) =>
    2 *
      GRAVEST_FIRST.indexOf(
        entry.refusals.length > 0 && kindOf(entry) === 'filled' ? 'warn' : lookOf(entry).tone,
      ) +
    Number(kindOf(entry) !== 'stored');
  const shown = entries.toSorted((a, b) => rank(a) - rank(b)).slice(0, most);
  return entries.filter((entry) => shown.includes(entry));
}

export const Dots = ({ entries }: { entries: Entry[] }) => (
  <span class="dots">
    {gravest(entries, DOTS_A_DAY).map((entry) => (
      <i key={entry.id} class={`${lookOf(entry).tone} ${kindOf(entry)}`} />
    ))}
  </span>
);

export const DayName = ({ day, today, bare }: { day: Day; today: Day; bare?: boolean }) => (
  <time class="day-name" dateTime={day} aria-current={day === today && 'date'}>
    {!bare && weekdayOf(day)} <b>{Number(day.slice(8))}</b>
  </time>
);

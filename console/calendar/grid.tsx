import { amend } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { type Day, dateOf, dayOf, wallClock, weekdayOf } from '../text/time.ts';
import type { Tone } from '../text/words.ts';
import { SlotCard } from './slot-card.tsx';
import { type Entry, kindOf, lookOf } from './week.ts';

const DOTS_A_DAY = 12;
const GRAVEST_FIRST: Tone[] = ['doubt', 'bad', 'warn', 'info', 'good', 'plain'];

/** Of a day with too many slots for a dot each, those that went wrong are shown, and then those that will. */
function dotsOf(entries: Entry[]): Entry[] {
  const rank = (entry: Entry) =>
    2 * GRAVEST_FIRST.indexOf(lookOf(entry).tone) + Number(kindOf(entry) !== 'stored');
  const shown = entries.toSorted((a, b) => rank(a) - rank(b)).slice(0, DOTS_A_DAY);
  return entries.filter((entry) => shown.includes(entry));
}

/**
 * A column a day, and a row for each hour that has a slot on any of them. A phone shows the same elements as an
 * agenda, from the day that is chosen in the strip above it.
 */
export function Grid({ days, entries }: { days: Day[]; entries: Entry[] }) {
  const { zone, now, params } = useView();
  const today = dayOf(now, zone);
  const chosen = params.day ?? today;
  const from = days.includes(chosen) ? chosen : (days[0] ?? today);
  const placed = entries.map((entry) => {
    const [day, hour] = wallClock(entry.at, zone).split(/[T:]/);
    return { entry, day, hour };
  });
  const hours = [...new Set(placed.map(({ hour }) => hour))].sort();
  const columns = days.map((day) => ({ day, slots: placed.filter((slot) => slot.day === day) }));

  return (
    <>
      <div class="card strip">
        {columns.map(({ day, slots }) => (
          <button key={day} type="button" aria-pressed={day === from} onClick={() => amend({ day })}>
            <DayName day={day} today={today} />
            <span class="dots">
              {dotsOf(slots.map(({ entry }) => entry)).map((entry) => (
                <i key={entry.id} class={`${lookOf(entry).tone} ${kindOf(entry)}`} />
              ))}
            </span>
          </button>
        ))}
      </div>
      <div class="card week" style={{ '--rows': hours.length + 1 }}>
        {columns.map(({ day, slots }) => (
          <section
            key={day}
            class={`day ${day < from ? 'earlier' : ''} ${day === today ? 'today' : ''}`}
            aria-label={`${weekdayOf(day)} ${dateOf(day)}`}
          >
            <h2>
              <DayName day={day} today={today} />
            </h2>
            {hours.map((hour) => (
              <div key={hour} class="hour">
                {slots.map(
                  ({ entry, ...slot }) => slot.hour === hour && <SlotCard key={entry.id} entry={entry} />,
                )}
              </div>
            ))}
            {slots.length === 0 && <p class="muted idle">No slots</p>}
          </section>
        ))}
      </div>
    </>
  );
}

const DayName = ({ day, today }: { day: Day; today: Day }) => (
  <time class="day-name" dateTime={day} aria-current={day === today && 'date'}>
    {weekdayOf(day)} <b>{Number(day.slice(8))}</b>
  </time>
);

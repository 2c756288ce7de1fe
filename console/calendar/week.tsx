import { amend } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { type Day, dateOf, dayOf, weekdayOf } from '../text/time.ts';
import { DayName, Dots } from './day.tsx';
import type { Entry } from './entries.ts';
import { usePlaces } from './places.ts';
import { SlotCard } from './slot-card.tsx';

/**
 * A column a day, and a row for each hour that has a slot on any of them. A phone shows the same elements as an
 * agenda, from the day that is chosen in the strip above it.
 */
export function Week({ days, entries }: { days: Day[]; entries: Entry[] }) {
  const { zone, now, params } = useView();
  const { onDay } = usePlaces();
  const today = dayOf(now, zone);
  const chosen = params.day ?? today;
  const from = days.includes(chosen) ? chosen : (days[0] ?? today);
  const hours = [...new Set(entries.map(({ hour }) => hour))].sort();
  const columns = days.map((day) => ({ day, slots: entries.filter((entry) => entry.day === day) }));

  return (
    <>
      <div class="card strip">
        {columns.map(({ day, slots }) => (
          <button key={day} type="button" aria-pressed={day === from} onClick={() => amend({ day })}>
            <DayName day={day} today={today} />
            <Dots entries={slots} />
          </button>
        ))}
      </div>
      <div class="card week" style={{ '--rows': hours.length + 1 }}>
        {columns.map(({ day, slots }) => (
          <section
            key={day}
            class={`day ${day < from ? 'earlier' : ''} ${day === today ? 'today' : ''}`}
            aria-label={`${weekdayOf(day)} ${dateOf(day)}`}
            {...onDay(day)}
          >
            <h2>
              <DayName day={day} today={today} />
            </h2>
            {hours.map((hour) => (
              <div key={hour} class="hour">
                {slots.map((entry) => entry.hour === hour && <SlotCard key={entry.id} entry={entry} />)}
              </div>
            ))}
            {slots.length === 0 && <p class="muted idle">No slots</p>}
          </section>
        ))}
      </div>
    </>
  );
}

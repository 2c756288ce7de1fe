import { DAY } from '../../src/domain/time.ts';
import { amend, href } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { type Day, dateOf, dayOf, daysFrom, mondayOf, nameOfDay, weekdayOf } from '../text/time.ts';
import { count } from '../text/words.ts';
import { DayName, Dots, gravest } from './day.tsx';
import type { Entry } from './entries.ts';
import type { Period } from './period.ts';
import { usePlaces } from './places.ts';
import { SlotCard } from './slot-card.tsx';

const CARDS_A_DAY = 4;

/** A line for each slot. A phone has room only for dots, and lists the slots of the day that is chosen. */
export function Month({ period: { first, last }, entries }: { period: Period; entries: Entry[] }) {
  const { channel, zone, now, params } = useView();
  const { onDay } = usePlaces();
  const today = dayOf(now, zone);
  const monday = mondayOf(first);
  const weeks = Math.ceil(((Date.parse(last) - Date.parse(monday)) / DAY + 1) / 7);
  const isIn = (day: Day) => day >= first && day <= last;
  const chosen = [params.day ?? today, today].find(isIn) ?? first;
  const slotsOn = (day: Day) => entries.filter((entry) => entry.day === day);

  function cellOf(day: Day) {
    if (!isIn(day)) return <div key={day} class="cell outside" />;
    const slots = slotsOn(day);
    const shown = gravest(slots, CARDS_A_DAY);
    const name = `${weekdayOf(day)} ${dateOf(day)}`;
    return (
      <section key={day} class={`cell ${day === today ? 'today' : ''}`} aria-label={name} {...onDay(day)}>
        <button
          type="button"
          aria-label={`${name}: ${count(slots.length, 'slot')}`}
          aria-pressed={day === chosen}
          onClick={() => amend({ day })}
        >
          <DayName day={day} today={today} bare />
          <Dots entries={slots} />
        </button>
        <div class="lines">
          <DayName day={day} today={today} bare />
          {shown.map((entry) => (
            <SlotCard key={entry.id} entry={entry} />
          ))}
          {slots.length > shown.length && (
            <a href={href('calendar', { channel: channel.name, all: params.all, week: day, day })}>
              {slots.length - shown.length} more
            </a>
          )}
        </div>
      </section>
    );
  }

  return (
    <>
      <div class="card month">
        {daysFrom(monday, 7).map((day) => (
          <span key={day} class="weekday" aria-hidden="true">
            {weekdayOf(day)}
          </span>
        ))}
        {daysFrom(monday, 7 * weeks).map(cellOf)}
      </div>
      <section class="agenda" aria-label="The chosen day">
        <h2>{nameOfDay(chosen, today)}</h2>
        {slotsOn(chosen).map((entry) => (
          <SlotCard key={entry.id} entry={entry} />
        ))}
        {slotsOn(chosen).length === 0 && <p class="muted">No slots</p>}
      </section>
    </>
  );
}

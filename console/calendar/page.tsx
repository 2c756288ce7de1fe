import { useQuery } from '../data/query.ts';
import { href } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { addDays, dayOf, daysFrom, isDay, mondayOf, rangeOf } from '../text/time.ts';
import { Icon } from '../ui/icon.tsx';
import { Banner, Empty, Loaded, PageHead } from '../ui/parts.tsx';
import { Grid } from './grid.tsx';
import { Outlook } from './outlook.tsx';
import { readWeek } from './week.ts';

export function CalendarPage() {
  const { channel, zone, now, params } = useView();
  const thisWeek = mondayOf(dayOf(now, zone));
  const monday = params.week && isDay(params.week) ? mondayOf(params.week) : thisWeek;
  const query = useQuery(`${monday} ${zone}`, () => readWeek(channel.name, zone, monday, now));
  const weekOf = (week: string) => href('calendar', { channel: channel.name, week });
  return (
    <>
      <PageHead title={rangeOf(monday, addDays(monday, 6))} note={`${channel.destination.place} · ${zone}`}>
        <nav class="stepper" aria-label="Weeks">
          <a href={weekOf(addDays(monday, -7))} aria-label="Previous week">
            <Icon name="left" />
          </a>
          <a href={weekOf(thisWeek)}>Today</a>
          <a href={weekOf(addDays(monday, 7))} aria-label="Next week">
            <Icon name="right" />
          </a>
        </nav>
      </PageHead>
      <Loaded query={query}>
        {(week) => (
          <>
            {week.forecast.warnings.map(({ message }) => (
              <Banner key={message} tone="bad" icon="alert">
                <p>{message}</p>
              </Banner>
            ))}
            <Outlook {...week} />
            {week.entries.length > 0 ? (
              <Grid days={daysFrom(monday, 7)} entries={week.entries} />
            ) : (
              <Empty icon="calendar" title="No slots in this week">
                <p>
                  Slots come from the times in the channel's settings, counted from when Slotline first ran,
                  and from items that are pinned to a time.
                </p>
              </Empty>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

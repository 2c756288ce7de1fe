import { useQuery } from '../data/query.ts';
import { Carrying } from '../moving/carrying.tsx';
import { href, type Route } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { dayOf, daysFrom } from '../text/time.ts';
import { Icon } from '../ui/icon.tsx';
import { Banner, Empty, Loaded, PageHead, Tabs } from '../ui/parts.tsx';
import { readSchedule } from './entries.ts';
import { Month } from './month.tsx';
import { Outlook } from './outlook.tsx';
import { monthOf, type Period, periodOf } from './period.ts';
import { Week } from './week.tsx';

export function CalendarPage() {
  const { channel, zone, now, params } = useView();
  const period = periodOf(params, dayOf(now, zone));
  const { unit, title, first, last } = period;
  const only = params.all ? undefined : channel.name;
  const query = useQuery(`${first} ${last} ${zone} ${only}`, () => readSchedule(only, zone, period, now));
  return (
    <>
      <PageHead title={title} note={`${only ? channel.destination.place : 'All channels'} · ${zone}`}>
        <Ways period={period} />
      </PageHead>
      <Loaded query={query}>
        {(schedule) => (
          <>
            {schedule.forecast.warnings.map(({ message }) => (
              <Banner key={message} tone="bad" icon="alert">
                <p>{message}</p>
              </Banner>
            ))}
            <Outlook {...schedule} />
            {unit === 'month' ? (
              <Month period={period} entries={schedule.entries} />
            ) : schedule.entries.length > 0 ? (
              <Week days={daysFrom(first, 7)} entries={schedule.entries} />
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
      <Carrying />
    </>
  );
}

/** Which channels, a week or a month, and which one. */
function Ways({ period: { unit, first, last, previous, present, next } }: { period: Period }) {
  const { channel, channels, zone, now, params } = useView();
  const today = dayOf(now, zone);
  const day = params.day ?? (today >= first && today <= last ? today : first);
  const to = (changes: Route['params']) =>
    href('calendar', { channel: channel.name, all: params.all, ...changes });
  const here = { [unit]: params[unit], day: params.day };
  return (
    <div class="ways">
      {channels.length > 1 && (
        <Tabs
          label="Channels shown"
          tabs={[
            { label: 'This channel', href: to({ ...here, all: undefined }), current: !params.all },
            { label: 'All', href: to({ ...here, all: 'true' }), current: Boolean(params.all) },
          ]}
        />
      )}
      <Tabs
        label="Period"
        tabs={[
          { label: 'Week', href: to({ week: day, day: params.day }), current: unit === 'week' },
          { label: 'Month', href: to({ month: monthOf(day), day: params.day }), current: unit === 'month' },
        ]}
      />
      <nav class="stepper" aria-label={unit === 'week' ? 'Weeks' : 'Months'}>
        <a href={to({ [unit]: previous })} aria-label={`Previous ${unit}`}>
          <Icon name="left" />
        </a>
        <a href={to({ [unit]: present })}>Today</a>
        <a href={to({ [unit]: next })} aria-label={`Next ${unit}`}>
          <Icon name="right" />
        </a>
      </nav>
    </div>
  );
}

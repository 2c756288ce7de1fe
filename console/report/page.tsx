import { percent } from '../../src/domain/slot-run/fill-rate.ts';
import type { BreachReason } from '../../src/domain/slot-run/slot.ts';
import { type Result, read, readSlots } from '../data/api.ts';
import { useQuery } from '../data/query.ts';
import { href } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { addDays, type Day, dayOf, daysFrom, lengthOf, rangeOf } from '../text/time.ts';
import { count, REASONS } from '../text/words.ts';
import { Empty, Figure, Loaded, PageHead, Panel, Tabs } from '../ui/parts.tsx';
import { LOW_STOCK_DAYS, StockFigure } from '../ui/stock.tsx';
import { Bars } from './bars.tsx';
import { LatenessChart, OutcomesChart } from './charts.tsx';
import { Engagement } from './engagement.tsx';

const PERIODS = [7, 30, 90];
const BEST_POSTS = 5;

async function readReport(channel: string, days: number, since: Day, until: Day) {
  const [report, slots, forecast] = await Promise.all([
    read('report', { channel, days, best: BEST_POSTS }),
    readSlots({ channel, since, until }),
    read('forecast', { days: 1 }),
  ]);
  return { report, slots, stock: forecast.channels };
}

export function ReportPage() {
  const { channel, zone, now, params } = useView();
  const length = PERIODS.find((days) => String(days) === params.days) ?? 30;
  const today = dayOf(now, zone);
  const since = addDays(today, 1 - length);
  const query = useQuery(since, () => readReport(channel.name, length, since, today), { costly: true });
  const days = daysFrom(since, length);
  return (
    <>
      <PageHead title="Report" note={`${channel.destination.place} · ${rangeOf(since, today)} · ${zone}`}>
        <Tabs
          label="Period"
          tabs={PERIODS.map((days) => ({
            label: `${days} days`,
            href: href('report', { channel: channel.name, days: String(days) }),
            current: days === length,
          }))}
        />
      </PageHead>
      <Loaded query={query}>
        {({ report, slots, stock }) => (
          <>
            <dl class="card figures">
              <Rates {...report} />
              <StockFigure summary={stock.find(({ name }) => name === channel.name)} />
            </dl>
            {report.due === 0 ? (
              <Empty icon="chart" title="No slot has ended in this period">
                <p>The charts begin with the first one.</p>
              </Empty>
            ) : (
              <div class="charts">
                <Panel title="Slots by outcome" note="Each day">
                  <OutcomesChart days={days} slots={slots} />
                </Panel>
                <Panel title="Breaches by cause" note={`${report.breached} in all`}>
                  <Bars
                    empty="None in this period."
                    bars={Object.entries(report.breaches)
                      .sort(([, a], [, b]) => b - a)
                      .map(([reason, value]) => ({
                        label: REASONS[reason as BreachReason],
                        value,
                        text: String(value),
                        tone: 'bad',
                      }))}
                  />
                </Panel>
                <Panel title="Lateness" note="The worst of each day">
                  <LatenessChart days={days} slots={slots} />
                </Panel>
                <Panel title="Days of stock" note="Until the first gap">
                  <Bars
                    empty="No channels."
                    least={7}
                    bars={stock.map(({ name, daysOfStock: days, empty, paused }) => ({
                      label: name,
                      value: empty ? 0 : (days ?? 0),
                      text:
                        days === null
                          ? paused
                            ? 'Paused'
                            : 'No slots'
                          : empty
                            ? 'Empty'
                            : count(days, 'day'),
                      tone: empty || (days ?? 0) < LOW_STOCK_DAYS ? 'bad' : 'info',
                    }))}
                  />
                </Panel>
              </div>
            )}
            <Engagement {...report.engagement} />
          </>
        )}
      </Loaded>
    </>
  );
}

const share = (rate: number | null): string => (rate === null ? '–' : percent(rate));

const Rates = ({ fillRate, unaidedRate, filled, substituted, due, latenessMs }: Result<'report'>) => (
  <>
    <Figure label="Fill rate" value={share(fillRate)}>
      {filled} of {count(due, 'slot')}
    </Figure>
    <Figure label="Unaided success" value={share(unaidedRate)}>
      {count(substituted, 'substitution')}
    </Figure>
    <Figure label="Median lateness" value={latenessMs.median === null ? '–' : lengthOf(latenessMs.median)}>
      {latenessMs.p95 === null ? 'Nothing was sent' : `95% within ${lengthOf(latenessMs.p95)}`}
    </Figure>
  </>
);

import { NeedsFigure } from '../needs/figure.tsx';
import { slotHref } from '../shell/route.ts';
import { useView } from '../shell/view.ts';
import { lengthOf, momentOf } from '../text/time.ts';
import { Figure } from '../ui/parts.tsx';
import { StockFigure } from '../ui/stock.tsx';
import type { Schedule } from './entries.ts';

/** What someone who looks in for five seconds wants to know. */
export function Outlook({ entries, forecast }: Schedule) {
  const { zone, now } = useView();
  const next = forecast.slots.find(({ itemId, at }) => itemId && Date.parse(at) > now);
  const inState = (...states: string[]) =>
    entries.filter(({ stored }) => states.includes(stored?.state ?? ''));
  const filled = inState('published', 'substituted').length;
  const unfilled = inState('breached', 'unconfirmed');
  const [shortest] = forecast.channels.toSorted(
    (a, b) => (a.daysOfStock ?? Number.MAX_VALUE) - (b.daysOfStock ?? Number.MAX_VALUE),
  );
  const latest = unfilled.at(-1);
  return (
    <dl class="card figures">
      <Figure label="Next out" value={next ? `in ${lengthOf(Date.parse(next.at) - now)}` : 'Nothing'}>
        {next ? momentOf(next.at, zone, now) : 'in the coming week'}
      </Figure>
      <StockFigure summary={shortest} isNamed={forecast.channels.length > 1} />
      <Figure
        label="Slots filled"
        value={filled || latest ? `${filled} of ${filled + unfilled.length}` : '–'}
      >
        {latest ? (
          <a href={slotHref(latest.id)}>{unfilled.length} unfilled: see why</a>
        ) : filled ? (
          'No breaches'
        ) : (
          'No slot has ended'
        )}
      </Figure>
      <NeedsFigure />
    </dl>
  );
}

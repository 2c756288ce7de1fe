import type { Forecast } from '../data/api.ts';
import { useView } from '../shell/view.ts';
import { momentOf } from '../text/time.ts';
import { count } from '../text/words.ts';
import { Figure } from './parts.tsx';

export const LOW_STOCK_DAYS = 2;

export function StockFigure({ summary }: { summary?: Forecast['channels'][number] }) {
  const { zone, now } = useView();
  if (!summary || summary.daysOfStock === null) {
    return (
      <Figure label="Stock" value="–">
        {summary?.paused ? 'Not counted in a pause' : 'No slots to fill'}
      </Figure>
    );
  }
  const { daysOfStock: days, totalDaysOfStock: total, empty, firstGapAt } = summary;
  const isLow = empty || days < LOW_STOCK_DAYS;
  return (
    <Figure
      label="Stock"
      value={empty ? 'Empty' : count(total ?? days, 'day')}
      tone={isLow ? 'bad' : undefined}
    >
      {firstGapAt ? `First gap: ${momentOf(firstGapAt, zone, now)}` : 'No gap in sight'}
    </Figure>
  );
}

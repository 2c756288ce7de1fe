import type { Forecast } from '../data/api.ts';
import { useView } from '../shell/view.ts';
import { momentOf } from '../text/time.ts';
import { count } from '../text/words.ts';
import { Figure } from './parts.tsx';

export const LOW_STOCK_DAYS = 2;

interface Props {
  summary?: Forecast['channels'][number];
  /** Set where other channels are on screen too. */
  isNamed?: boolean;
}

export function StockFigure({ summary, isNamed }: Props) {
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
      label={isNamed ? `Stock of ${summary.name}` : 'Stock'}
      value={empty ? 'Empty' : count(total ?? days, 'day')}
      tone={isLow ? 'bad' : undefined}
    >
      {firstGapAt ? `First gap: ${momentOf(firstGapAt, zone, now)}` : 'No gap in sight'}
    </Figure>
  );
}

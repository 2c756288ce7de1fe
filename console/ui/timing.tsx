import type { Item } from '../data/api.ts';
import { useView } from '../shell/view.ts';
import { clockOf, dayOf, nameOfDay } from '../text/time.ts';
import { ITEM_LOOKS } from '../text/words.ts';
import { Badge } from './parts.tsx';

type Timed = Pick<Item, 'state' | 'predictedAt' | 'estimated' | 'predictedRefusal' | 'check' | 'lane'> &
  Partial<Pick<Item, 'publishedAt'>>;

/** When it went out, or really will, which is not its label. */
export function Timing({ item }: { item: Timed }) {
  const { channel, zone, now } = useView();
  const { state, estimated, predictedRefusal, lane } = item;
  const check = predictedRefusal?.check ?? item.check;
  const at = item.publishedAt ?? item.predictedAt;
  if (at) {
    const clock = clockOf(at, zone);
    return (
      <time class="timing" dateTime={at}>
        <b>
          {estimated && <span class="muted">about </span>}
          {item.publishedAt ? clock.slice(0, 5) : clock}
        </b>{' '}
        {nameOfDay(dayOf(at, zone), dayOf(now, zone))}
      </time>
    );
  }
  if (state !== 'queued') {
    return (
      <span class="timing">
        <Badge {...ITEM_LOOKS[state]} />
      </span>
    );
  }
  // A pin that is not approved is refused only if nobody approves it in time.
  if (predictedRefusal && check !== 'approval') {
    const label = predictedRefusal.state === 'expired' ? 'Goes stale' : 'Refused';
    return (
      <span class="timing">
        <Badge label={label} tone="warn" icon="hourglass" />
      </span>
    );
  }
  const idle = lane === 'reserve' ? 'Standing by' : lane === 'evergreen' ? 'Resting' : 'No slot yet';
  return <span class="timing">{check ? 'Waiting' : channel.paused ? 'Paused' : idle}</span>;
}

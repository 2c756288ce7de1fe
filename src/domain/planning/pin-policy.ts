import { byPlace, change, type Item, type ItemMove, laneOf } from '../items/item.ts';
import { ceilToSecond, type Instant } from '../time.ts';
import { type Snapshot, takenTimes, withItems } from './snapshot.ts';

/** With `plannedFor: pin`, a label pins its item, and an item whose slot cannot be had is held, not sent late. */
export function labelsToPin(snapshot: Snapshot, now: Instant): [Item, ItemMove][] {
  if (snapshot.channel.plannedFor !== 'pin') return [];
  const taken = takenTimes(snapshot);
  const labelled = snapshot.items.filter(
    (item) => item.state === 'queued' && laneOf(item.placement) === 'planned',
  );
  return labelled.sort(byPlace).map((item) => {
    const { plannedFor = 0 } = item.placement;
    const at = ceilToSecond(plannedFor);
    if (at < now || taken.has(at)) {
      const [code, why] =
        at < now
          ? ['label_overdue', 'Its label is overdue']
          : ['label_taken', 'The slot for its label is taken'];
      return [item, { to: 'held', code, message: `${why}, and in this channel labels pin.` }];
    }
    taken.add(at);
    return [
      item,
      { set: { placement: { at, plannedFor } }, code: 'pinned', message: 'Pinned to its label.' },
    ];
  });
}

export const withLabelsPinned = (snapshot: Snapshot, now: Instant): Snapshot =>
  withItems(
    snapshot,
    labelsToPin(snapshot, now).map(([item, move]) => change(item, move, now)[0]),
  );

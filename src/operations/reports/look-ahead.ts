import type { Item } from '../../domain/items/item.ts';
import type { Plan } from '../../domain/planning/planner.ts';
import { type Snapshot, unapprovedIn } from '../../domain/planning/snapshot.ts';
import { cadenceTimesByPlace } from '../../domain/schedule/cadence.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Slot } from '../../domain/slot-run/slot.ts';
import { DAY, type Instant } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { WHOLE } from '../../store/rows/queue/snapshot.ts';
import { lookAt, readerOf } from './outlook.ts';
import { comingSlots, daysUntil, depthFor, isGap } from './stock.ts';

// These bound the cost, whatever the size of the queue.
const DAYS_AHEAD = 7;
const SLOTS_AHEAD = 50;

export interface Outlook {
  snapshot: Snapshot;
  /** The slots that were judged, as they are expected to end. */
  coming: Slot[];
  predictions: Plan['predictions'];
  waiting: Plan['waiting'];
  /** The time of the first of them that cannot be filled. */
  gapAt?: Instant;
  /** The same for the cadence alone, since no stock would fill a one-off. */
  emptyAt?: Instant;
  /** The items at the front that wait for approval. */
  unapproved: Item[];
}

/** The forecast, for the front of the queue alone unless it is asked for the `whole`. */
export async function lookAhead(runtime: Runtime, channel: Channel, whole = false): Promise<Outlook> {
  const now = runtime.clock.now();
  const lastSlot =
    channel.slots.length > 0 ? cadenceTimesByPlace(channel, now)(SLOTS_AHEAD) : Number.POSITIVE_INFINITY;
  const until = Math.min(now + DAYS_AHEAD * DAY, lastSlot);
  const read = readerOf(runtime, channel, now);
  const depth = depthFor(channel, now, until);
  const { snapshot, plan: planned } = await lookAt(whole ? () => read(WHOLE) : read, now, { until, depth });
  const coming = comingSlots(planned, channel, now)
    .filter(({ at }) => at <= until)
    .slice(0, SLOTS_AHEAD);
  const gaps = coming.filter(isGap);
  return {
    snapshot,
    coming,
    predictions: planned.predictions,
    waiting: planned.waiting,
    gapAt: gaps[0]?.at,
    emptyAt: gaps.find(({ oneOff }) => !oneOff)?.at,
    unapproved: unapprovedIn(snapshot),
  };
}

/** The forecast's `daysOfStock`. With no gap in sight, it is as far as the keeper looks. */
export const daysOfStock = ({ gapAt }: Pick<Outlook, 'gapAt'>, now: Instant): number =>
  gapAt === undefined ? DAYS_AHEAD : daysUntil(gapAt, now);

import type { Item } from '../domain/items/item.ts';
import { type Plan, plan } from '../domain/planning/planner.ts';
import type { Snapshot } from '../domain/planning/snapshot.ts';
import type { Channel } from '../domain/schedule/channel.ts';
import type { Slot } from '../domain/slot-run/slot.ts';
import { DAY, type Instant } from '../domain/time.ts';
import { readOutlook } from '../operations/reports/outlook.ts';
import { comingSlots, daysUntil, isGap } from '../operations/reports/stock.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { Transaction } from '../store/engine/transaction.ts';

// These bound the cost, whatever the size of the queue. A lane is read well past the slots that are judged,
// so that running off its end is not taken for a gap.
const DAYS_AHEAD = 7;
const SLOTS_AHEAD = 50;
const ITEMS_PER_LANE = 150;

export interface Outlook {
  snapshot: Snapshot;
  /** The slots that were judged, as they are expected to end. */
  coming: Slot[];
  predictions: Plan['predictions'];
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
  const until = now + DAYS_AHEAD * DAY;
  const tx = new Transaction(runtime.store);
  const bounds = whole ? undefined : { until, itemsPerLane: ITEMS_PER_LANE };
  const snapshot = await readOutlook(runtime, channel, now, tx, bounds);
  const planned = await plan(snapshot, now, { until });
  const coming = comingSlots(planned, channel, now)
    .filter(({ at }) => at <= until)
    .slice(0, SLOTS_AHEAD);
  const gaps = coming.filter(isGap);
  return {
    snapshot,
    coming,
    predictions: planned.predictions,
    gapAt: gaps[0]?.at,
    emptyAt: gaps.find(({ oneOff }) => !oneOff)?.at,
    unapproved: snapshot.items.filter(
      ({ state, approved }) => channel.approval && state === 'queued' && !approved,
    ),
  };
}

/** The forecast's `daysOfStock`. With no gap in sight, it is as far as the keeper looks. */
export const daysOfStock = ({ gapAt }: Pick<Outlook, 'gapAt'>, now: Instant): number =>
  gapAt === undefined ? DAYS_AHEAD : daysUntil(gapAt, now);

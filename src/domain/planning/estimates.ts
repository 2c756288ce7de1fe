import type { Objection } from '../gates/gate.ts';
import { byPlace, type Item, type Lane, laneOf } from '../items/item.ts';
import { cadenceTimes, cadenceTimesByPlace } from '../schedule/cadence.ts';
import { type Category, categoriesOf } from '../schedule/categories.ts';
import type { Instant } from '../time.ts';
import type { Prediction } from './plan-ledger.ts';
import { type Snapshot, stockOf } from './snapshot.ts';
import { awaitsApproval, type Unread, unreadIn } from './unread.ts';

interface Planned {
  predictions: Map<string, Prediction>;
  waiting: Map<string, Objection>;
}

/**
 * Times for the items that a plan did not reach, from counting those ahead of each. It asks no gate, so it takes
 * them all to go out. `from` is the first slot that the plan left out. The reserve is promised no slot, and gets none.
 */
export function estimateTimes(snapshot: Snapshot, planned: Planned, from: Instant): Map<string, Instant> {
  const times = new Map<string, Instant>();
  for (const category of categoriesOf(snapshot.channel)) estimateIn(category, snapshot, planned, from, times);
  return times;
}

function estimateIn(
  category: Category,
  snapshot: Snapshot,
  { predictions, waiting }: Planned,
  from: Instant,
  times: Map<string, Instant>,
): void {
  const { channel } = snapshot;
  const { week, items, unread: stretches } = stockOf(snapshot, category);
  const unread = stretches.filter(({ after }) => !awaitsApproval(after, channel));
  const left = items.filter((item) => !predictions.has(item.id) && !awaitsApproval(item, channel));
  const inLane = (lane: Lane) => left.filter(({ placement }) => laneOf(placement) === lane).sort(byPlace);
  const [pinned, planned, open] = [inLane('pinned'), inLane('planned'), inLane('open')];
  const slotAt = cadenceTimesByPlace(week, from);

  /** Gives a line of items the slots that `rivals`, and `unseen` more of them, leave free. */
  function deal(line: Item[], lane: Lane, rivals: Item[], unseen: number): void {
    const claims = rivals.map(timeOf).sort((a, b) => a - b);
    let lost = 0;
    for (const [index, item] of line.entries()) {
      const place = index + unreadAhead(item, unreadIn(unread, lane)) + unseen;
      while ((claims[lost] ?? Number.POSITIVE_INFINITY) <= slotAt(place + lost)) lost++;
      offer(item, slotAt(place + lost));
    }
  }

  /** An item goes no sooner than its label, or than what it waits for. If that has no time, nor has the item. */
  function offer(item: Item, turn: Instant): void {
    const wait = waiting.get(item.id);
    const other = wait?.other?.id ?? '';
    const ends = wait?.action === 'wait' ? (wait.until ?? times.get(other) ?? predictions.get(other)?.at) : 0;
    if (ends === undefined) return;
    const earliest = Math.max(timeOf(item), ends);
    times.set(item.id, earliest <= turn ? turn : (cadenceTimes(week, earliest).next().value ?? earliest));
  }

  const countIn = (...lanes: Lane[]) =>
    lanes.flatMap((lane) => unreadIn(unread, lane)).reduce((sum, { count }) => sum + count, 0);
  const kept = channel.plannedFor === 'label' ? [] : planned.filter((item) => timeOf(item) >= from);
  for (const item of kept) offer(item, from);
  // Labels are in order, so those that keep their slots are the last.
  deal(planned.slice(0, planned.length - kept.length), 'planned', [...pinned, ...kept], 0);
  deal(open, 'open', [...pinned, ...planned], countIn('pinned', 'planned'));
}

const timeOf = ({ placement }: Item): Instant => placement.at ?? placement.plannedFor ?? 0;

/** How many unread items are ahead of this one, if they lie evenly along their stretches. */
function unreadAhead(item: Item, stretches: Unread[]): number {
  const position = (each: Item) => timeOf(each) || ordinalOf(each.rank);
  return stretches.reduce((sum, { after, last, count }) => {
    if (byPlace(item, after) <= 0) return sum;
    const share = (position(item) - position(after)) / Math.max(1, position(last) - position(after));
    return sum + Math.round(count * Math.min(1, share));
  }, 0);
}

const DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

/** How many ranks were given out before this one. They count a0 to az, b00 to bzz, and so on. */
function ordinalOf(rank: string): number {
  const digits = rank.slice(1, 2 + rank.charCodeAt(0) - 'a'.charCodeAt(0));
  return rank < 'a'
    ? 0
    : [...digits].reduce((sum, digit) => sum * DIGITS.length + DIGITS.indexOf(digit) + 1, 0);
}

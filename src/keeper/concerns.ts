import { gateNamed, isTimed, passesUntil } from '../domain/gates/index.ts';
import { type Item, laneOf } from '../domain/items/item.ts';
import { advising, listed, type Notice } from '../domain/notices/notice.ts';
import { heldKey } from '../domain/notices/slot-warnings.ts';
import { remedy } from '../domain/problems/sentence.ts';
import { categoriesOf } from '../domain/schedule/categories.ts';
import { type Channel, isPaused } from '../domain/schedule/channel.ts';
import { localTime } from '../domain/schedule/local-time.ts';
import { DAY, type Instant } from '../domain/time.ts';
import type { Outlook } from '../operations/reports/look-ahead.ts';
import { isGap, slotsIn } from '../operations/reports/stock.ts';

const LOW_STOCK = 2 * DAY;
const APPROVAL_NEEDED = DAY;

type Kind = 'low_stock' | 'going_stale' | 'will_be_held' | 'approval_late';

/** Something that will cost a slot or an item, unless a person acts. */
export interface Concern {
  kind: Kind;
  /** The same for as long as the cause is. */
  key: string;
  /** When it becomes worth saying. */
  from: Instant;
  /** Set if the cause has plainly not cleared, even while `from` is ahead. */
  lingers?: boolean;
  phrase: string;
}

export const concernsOf = (outlook: Outlook): Concern[] =>
  isPaused(outlook.snapshot.state)
    ? []
    : [lowStock, goingStale, willBeHeld, lateApprovals].flatMap((find) => find(outlook));

const when = (at: Instant, { timezone }: Channel) => localTime(at, timezone);

const lowStock = ({ snapshot: { channel }, coming }: Outlook): Concern[] =>
  categoriesOf(channel).flatMap((category) => {
    const slots = slotsIn(coming, channel, category).filter(({ oneOff }) => !oneOff);
    const gap = slots.find(isGap);
    if (!gap) return [];
    return {
      kind: 'low_stock',
      key: category ? `stock:${category}` : 'stock',
      from: gap.at - LOW_STOCK,
      // A weekend with no slots puts the gap further off, and adds no stock.
      lingers: gap === slots[0],
      phrase: `${when(gap.at, channel)}${category ? ` (category "${category}")` : ''}`,
    };
  });

const goingStale = ({ snapshot: { items, channel }, predictions }: Outlook): Concern[] =>
  items.flatMap((item) => {
    const prediction = predictions.get(item.id);
    const limit = passesUntil(item, channel);
    if (!prediction || !isTimed(prediction.check) || limit === undefined) return [];
    const phrase = `${item.id} (${prediction.check === 'expiry' ? 'expires' : 'fresh until'} ${when(limit, channel)}, reached ${when(prediction.at, channel)})`;
    return { kind: 'going_stale', key: `stale:${item.id}`, from: 0, phrase };
  });

const willBeHeld = ({ snapshot: { channel }, predictions }: Outlook): Concern[] =>
  [...predictions].flatMap(([id, { state, check, other, at }]) => {
    const gate = gateNamed(check);
    if (state !== 'held' || !gate || isTimed(check)) return [];
    const phrase = `${id} (${gate.title}${other ? `, ${other.id}` : ''}; reached ${when(at, channel)})`;
    return { kind: 'will_be_held', key: heldKey(id), from: 0, phrase };
  });

function lateApprovals({ snapshot: { channel }, unapproved, emptyAt }: Outlook): Concern[] {
  const late = (key: string, needed: Instant, what: string): Concern => ({
    kind: 'approval_late',
    key,
    from: needed - APPROVAL_NEEDED,
    phrase: `${what} (by ${when(needed, channel)})`,
  });
  const timed = unapproved.flatMap((item) => {
    const needed = ownTime(item, channel);
    return needed === undefined ? [] : late(`approval:${item.id}`, needed, item.id);
  });
  // An item with no time of its own is passed over at no cost, until a slot would go empty.
  const spare = unapproved.filter((item) => ownTime(item, channel) === undefined).map(({ id }) => id);
  if (emptyAt === undefined || spare.length === 0) return timed;
  return [
    ...timed,
    late('approval', emptyAt, spare.length > 1 ? `any of ${listed(spare, 3)}` : listed(spare)),
  ];
}

function ownTime(item: Item, channel: Channel): Instant | undefined {
  if (laneOf(item.placement) === 'reserve') return undefined;
  return item.placement.at ?? item.placement.plannedFor ?? passesUntil(item, channel);
}

const WORDING: Record<Kind, (list: string) => Pick<Notice, 'message' | 'advice'>> = {
  low_stock: (list) => ({
    message: `Stock is under two days. The first slot with nothing to send is on ${list}.`,
    ...advising(remedy('add_stock_or_pause')),
  }),
  going_stale: (list) => ({
    message: `Will be too old when the queue reaches it: ${list}.`,
    ...advising(remedy('bring_forward')),
  }),
  will_be_held: (list) => ({
    message: `Will be held when the queue reaches it: ${list}.`,
    ...advising(remedy('mend_ahead')),
  }),
  approval_late: (list) => ({
    message: `Still needs approval: ${list}.`,
    ...advising(remedy('approve_waiting')),
  }),
};

/** One message for each kind, however many items it is about. */
export const wordsFor = (concerns: Concern[]) =>
  [...new Set(concerns.map(({ kind }) => kind))].map((kind) => {
    const phrases = concerns.filter((each) => each.kind === kind).map(({ phrase }) => phrase);
    return { kind, ...WORDING[kind](listed(phrases)) };
  });

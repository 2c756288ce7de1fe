import * as z from 'zod';
import { byPlace, ITEM_STATES, type Item, type ItemState } from '../../domain/items/item.ts';
import { type Plan, plan, SLOTS_AT_LEAST } from '../../domain/planning/planner.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Instant } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listItems } from '../../store/rows/items.ts';
import { type Sight, WHOLE } from '../../store/rows/queue/snapshot.ts';
import { countIn, readTally } from '../../store/rows/queue/tally.ts';
import { type CountedItemView, countedItemSchema, countedViewer } from '../engagement/views.ts';
import { defineOperation } from '../operation.ts';
import { pagedShape, pageShape } from '../pages.ts';
import { channelFilter, channelsIn } from '../scope.ts';
import { type Outlook, readerOf } from './outlook.ts';
import { filterOf, filterShape } from './queue-filter.ts';

const LISTED_IN_ORDER: ItemState[] = ['claimed', 'queued', 'held', 'expired', 'cancelled', 'published'];

/** Read past the end of a page, for the items that a slot passes over on its way there. */
const SPARE = 10;

export const queue = defineOperation(
  {
    name: 'queue',
    summary: 'List items in every state: first what is coming, in the order that it will go out.',
    details:
      '"predictedAt" is when an item will really go; "plannedFor" is only its label. Ask for state "published" to see what has been said.',
    scope: 'read',
    input: {
      channel: channelFilter,
      state: z.array(z.enum(ITEM_STATES)).optional().describe('Only these.'),
      ...filterShape,
      newestFirst: z.boolean().default(false).describe('List what is published from the newest back.'),
      ...pageShape,
    },
    output: { items: z.array(countedItemSchema), ...pagedShape },
    paged: 'items',
    stamped: true,
  },
  async (runtime, { channel: name, state: states = ITEM_STATES, newestFirst, offset, limit, ...filters }) => {
    const filter = filterOf(filters);
    const end = offset + (limit ?? Number.POSITIVE_INFINITY);
    const now = runtime.clock.now();
    const views: CountedItemView[][] = [];
    let total = 0;
    for (const channel of await channelsIn(runtime, name)) {
      const listOf = await listsOf(runtime, channel, now, {
        filter,
        isPaged: limit !== undefined,
        newestFirst,
      });
      for (const state of LISTED_IN_ORDER.filter((state) => states.includes(state))) {
        const [from, to] = [Math.max(0, offset - total), Math.max(0, end - total)];
        const { count, items, plan } = await listOf(state, from, to);
        const page = items.slice(from, to);
        views.push(page.map(await countedViewer(runtime, channel.name, page, plan)));
        total += count;
      }
    }
    return { items: views.flat(), total, nextOffset: end < total ? end : null };
  },
);

interface Asked {
  filter?(item: Item): boolean;
  isPaged: boolean;
  newestFirst: boolean;
}

interface List {
  count: number;
  /** From the start of the list, at least as far as was asked. */
  items: Item[];
  plan?: Plan;
}

/** Gives a channel's items in one state. For a page with no filter, the tally counts them and the rest go unread. */
async function listsOf(
  runtime: Runtime,
  channel: Channel,
  now: Instant,
  { filter, isPaged, newestFirst }: Asked,
) {
  const tally = isPaged && !filter ? await readTally(runtime.store, channel.name) : undefined;
  const tx = new Transaction(runtime.store, { readOnly: true });
  const read = readerOf(runtime, channel, now);
  const claimed = await listItems(tx, channel.name, 'claimed');
  const countOf = (state: ItemState) =>
    state === 'claimed'
      ? claimed.length
      : tally && countIn(tally, `${state}#`) - (state === 'queued' ? claimed.length : 0);

  async function look(sight: Sight): Promise<Outlook> {
    const snapshot = await read(sight);
    return { snapshot, plan: await plan(snapshot, now) };
  }

  /** Every page comes from the same plan, or from the start of it, so that pages neither overlap nor skip. */
  async function upTo(length: number): Promise<Outlook> {
    const front = length < SLOTS_AT_LEAST && (await look({ depth: length + SPARE }));
    const isEnough =
      front &&
      (front.snapshot.unread.length === 0 ||
        front.snapshot.items.filter(({ id }) => front.plan.predictions.has(id)).length >=
          length + claimed.length);
    return isEnough ? front : look(WHOLE);
  }

  return async (state: ItemState, from: number, to: number): Promise<List> => {
    const count = filter ? undefined : countOf(state);
    if (count !== undefined && (from >= count || to === 0)) return { count, items: [] };
    const outlook =
      state === 'queued' || state === 'claimed'
        ? await upTo(state === 'claimed' ? 0 : tally ? to : Number.POSITIVE_INFINITY)
        : undefined;
    const limit = count === undefined || to >= count ? undefined : to;
    const all = outlook
      ? inTurn(outlook, state)
      : await listItems(tx, channel.name, state, limit, newestFirst && state === 'published');
    const items = filter ? all.filter(filter) : all;
    return { count: count ?? items.length, items, plan: outlook?.plan };
  };
}

function inTurn({ snapshot, plan }: Outlook, state: ItemState): Item[] {
  const turnOf = ({ id, placement }: Item) =>
    plan.predictions.get(id)?.at ?? placement.at ?? plan.estimateFor(id) ?? Number.MAX_SAFE_INTEGER;
  return snapshot.items
    .filter((item) => item.state === state)
    .map((item) => ({ item, turn: turnOf(item) }))
    .sort((a, b) => a.turn - b.turn || byPlace(a.item, b.item))
    .map(({ item }) => item);
}

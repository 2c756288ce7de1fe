import type { Input, Item } from '../data/api.ts';
import type { Route } from '../shell/route.ts';
import { ITEM_LOOKS } from '../text/words.ts';

export interface List {
  id: 'next' | 'approve' | 'aside' | 'published';
  label: string;
  input: Input<'queue'>;
  /** What it can be narrowed to. */
  parts: { id: string; label: string; input: Input<'queue'> }[];
  empty: { title: string; hint: string };
}

const LANES = (
  [
    ['pinned', 'Pinned'],
    ['planned', 'Labelled'],
    ['open', 'In turn'],
    ['evergreen', 'Evergreen'],
    ['reserve', 'Reserve'],
  ] as const
).map(([lane, label]) => ({ id: lane, label, input: { lane } }));

const ASIDE = ['held', 'expired', 'cancelled'] as const;

export const LISTS: [List, ...List[]] = [
  {
    id: 'next',
    label: 'Up next',
    input: { state: ['claimed', 'queued'] },
    parts: LANES,
    empty: {
      title: 'The queue is empty',
      hint: 'Each slot takes the next item from here. With none, the slot is a breach.',
    },
  },
  {
    id: 'approve',
    label: 'To approve',
    input: { state: ['queued'], approved: false },
    parts: LANES,
    empty: {
      title: 'Everything is approved',
      hint: 'New and edited items wait here until someone has read them.',
    },
  },
  {
    id: 'aside',
    label: 'Set aside',
    input: { state: [...ASIDE] },
    parts: ASIDE.map((state) => ({ id: state, label: ITEM_LOOKS[state].label, input: { state: [state] } })),
    empty: {
      title: 'Nothing is set aside',
      hint: 'Held, expired and cancelled items stay here, and can be released.',
    },
  },
  {
    id: 'published',
    label: 'Published',
    input: { state: ['published'], newestFirst: true },
    parts: [],
    empty: { title: 'Nothing has gone out yet', hint: 'Each post is listed here once it has.' },
  },
];

/** What the address narrows a list by. */
export const filtersOf = ({ parts }: List, { search, category, only }: Route['params']): Input<'queue'> => ({
  ...parts.find(({ id }) => id === only)?.input,
  ...(search && { search }),
  ...(category && { category }),
});

const GROUPS = {
  coming: { title: 'Coming', note: 'In the order that they will go out' },
  waiting: { title: 'Waiting', note: 'Slots pass over these for now' },
  evergreen: { title: 'Evergreen', note: 'Each returns to a slot that nothing fresh wants' },
  reserve: { title: 'Reserve', note: 'Sent only as substitutes' },
  held: { title: 'Held', note: 'By a person or by a gate' },
  expired: { title: 'Expired', note: 'Their sources went stale' },
  cancelled: { title: 'Cancelled', note: 'Nothing is ever deleted' },
  published: { title: 'Published', note: 'The newest first' },
};

function groupOf({ state, lane, check, predictedAt }: Item): string {
  if (state !== 'queued' && state !== 'claimed') return state;
  if (check && !predictedAt) return 'waiting';
  if (lane === 'evergreen' && !predictedAt) return lane;
  return lane === 'reserve' && state === 'queued' ? 'reserve' : 'coming';
}

export const groupsOf = (items: Item[]) =>
  Object.entries(GROUPS)
    .map(([id, group]) => ({ ...group, items: items.filter((item) => groupOf(item) === id) }))
    .filter((group) => group.items.length > 0);

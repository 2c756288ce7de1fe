import { type Finding, findingIn } from '../problems/finding.ts';
import type { Origin } from '../recurring/origin.ts';
import type { StoredTraits } from '../sameness/piece.ts';
import type { Instant } from '../time.ts';
import type { Markdown } from './markdown.ts';
import type { Post, PostOptions, SentPost, StoredImage } from './post.ts';
import type { Provenance } from './provenance.ts';
import type { Dating, Source } from './source.ts';
import type { Timing } from './timing.ts';

export const ITEM_STATES = ['queued', 'held', 'claimed', 'published', 'cancelled', 'expired'] as const;
export type ItemState = (typeof ITEM_STATES)[number];

export type Lane = 'pinned' | 'planned' | 'open' | 'evergreen' | 'reserve';

/** What gets published, and what the gates read. */
export interface Content extends Post, PostOptions, Timing {
  /** A post, or an article's body. */
  text: string;
  source?: Source;
  title?: string;
  summary?: string;
  tags?: string[];
  topic?: string;
  /** Source material with no freshness limit: URLs or names. */
  covers?: string[];
  /** A name. Its instalments may look alike, and share a topic or a source. */
  series?: string;
  sequel_to?: string;
  relation?: string;
  /** The reason for waiving `duplicate` and `citation`. */
  allowRepeat?: string;
  /** The id of an article, in any channel, that must go out first. */
  announces?: string;
  markdown?: Markdown;
}

export const isArticle = ({ markdown, title }: Content): boolean =>
  markdown !== undefined || title !== undefined;

/** Where in the queue an item waits. At most one of `at` and `reserve` is set, and either outranks a label. */
export interface Placement {
  at?: Instant;
  plannedFor?: Instant;
  reserve?: true;
  /** Of an evergreen's return, which has no other: the time of the slot that it last went out in. */
  restingSince?: Instant;
}

export interface ItemEvent extends Finding {
  seq: number;
  at: Instant;
  by?: string;
  from?: ItemState;
  to: ItemState;
  slotId?: string;
}

export interface Item {
  id: string;
  channel: string;
  state: ItemState;
  content: Content;
  /** When its source was published, as verified at intake. */
  dating?: Dating;
  /** The copies of its images, by the names that its content gives them. */
  images?: Record<string, StoredImage>;
  /** For each post that it names by its author's handle, an address that outlasts a change of that handle. */
  quotes?: Record<string, string>;
  /** What the gates compare, worked out when it was queued. Ask `traitsOf`, which knows if they still hold. */
  traits?: StoredTraits;
  /** Set by `approve`, and cleared by any change of content. */
  approved?: true;
  placement: Placement;
  /** Its order within a lane. It is kept through a claim or a hold, so the item returns to its place. */
  rank: string;
  /** The destination's record key, given at intake and never reused: the root of sending once. */
  recordKey: string;
  /** Checksums of the first and the latest row it was imported from, by which a repeated import is recognised. */
  importedAs: string[];
  /** The name that those checksums hold, if its channel has been renamed and it has no `row` to be known by. */
  importedIn?: string;
  row?: Provenance;
  /** Set on a later occurrence of an evergreen or recurring item. Ask `originIdOf`, which knows the first too. */
  origin?: Origin;
  /** The name that the items of one cross-post share, and their later occurrences. */
  group?: string;
  /** The first entry of its trail. It rides on this row, which saves an import a third of its writes. */
  added: ItemEvent;
  /** The sequence number of the last entry of its trail. */
  seq: number;
  /** The slot that holds it, or that published it. */
  slotId?: string;
  /** Why it is held, cancelled or expired. */
  setAside?: Finding;
  /** How many slots it has sunk while the destination took other writes. */
  strikes?: number;
  publishedAt?: Instant;
  uri?: string;
  /** Those of its posts that are out, in order, where each is sent by a request of its own. */
  posts?: SentPost[];
  /** When a user took it back, and when its destination had deleted all of it. It stays published. */
  unpublished?: { at: Instant; deletedAt?: Instant };
}

export type NewItem = Omit<Item, 'channel' | 'rank' | 'recordKey' | 'added' | 'seq'> & { rank?: string };

export function laneOf({ at, reserve, plannedFor, restingSince }: Placement): Lane {
  if (at !== undefined) return 'pinned';
  if (restingSince !== undefined) return 'evergreen';
  if (reserve) return 'reserve';
  return plannedFor === undefined ? 'open' : 'planned';
}

/** One entry of an item's trail, and the fields that change with it. */
export interface ItemMove extends Finding {
  slotId?: string;
  to?: ItemState;
  set?: Partial<Omit<Item, 'id' | 'channel' | 'state' | 'added' | 'seq' | 'slotId' | 'setAside'>>;
}

/** Whether it is on its way out: in the queue, or held by a slot. */
export const isPending = ({ state }: { state: ItemState }): boolean =>
  state === 'queued' || state === 'claimed';

/** Whether it may yet go out, without being brought back from cancelled or expired. */
export const isUnsent = (item: { state: ItemState }): boolean => isPending(item) || item.state === 'held';

const isSetAside = (state: ItemState): boolean =>
  state === 'held' || state === 'cancelled' || state === 'expired';

/** The only way to change an item: it yields the entry to store with it. */
export function change(item: Item, move: ItemMove, now: Instant): [Item, ItemEvent] {
  const { to = item.state, set, slotId } = move;
  const why = findingIn(move);
  if (item.state === 'published') throw new Error(`Item ${item.id} is published, and cannot change.`);
  const seq = item.seq + 1;
  const because = move.to && {
    slotId: to === 'claimed' || to === 'published' ? slotId : undefined,
    setAside: isSetAside(to) ? why : undefined,
  };
  return [
    { ...item, ...set, ...because, ...(set?.content && { approved: undefined }), state: to, seq },
    { seq, at: now, from: item.state, to, slotId, ...why },
  ];
}

/** The order in which a lane is drawn from. The store's keys sort the same way. */
export function byPlace(a: Item, b: Item): number {
  const time = ({ placement }: Item) =>
    placement.at ?? placement.restingSince ?? (placement.reserve ? undefined : placement.plannedFor) ?? 0;
  const text = (x: string, y: string) => Number(x > y) - Number(x < y);
  return time(a) - time(b) || text(a.rank, b.rank) || text(a.id, b.id);
}

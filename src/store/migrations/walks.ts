import { isDeepStrictEqual } from 'node:util';
import { type Item, isPending } from '../../domain/items/item.ts';
import { originIdOf } from '../../domain/recurring/origin.ts';
import { type Piece, withTraits } from '../../domain/sameness/piece.ts';
import type { Topics } from '../../domain/sameness/topics.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Slot } from '../../domain/slot-run/slot.ts';
import { type Key, type Range, type Row, STAMP, type Store, type Write } from '../engine/port.ts';
import { prefixed } from '../engine/transaction.ts';
import { ADDRESSES } from '../rows/addresses.ts';
import { engagementOf } from '../rows/engagement.ts';
import { FEED_STATES, FEEDS_SEEN } from '../rows/feeds.ts';
import { membersOf } from '../rows/groups.ts';
import { hintRows, hintsOf, LOOKUP_PREFIX, lookupsOf, piecesOf, placeOfPiece } from '../rows/history.ts';
import { itemKey, listing, occurrencesOf } from '../rows/items.ts';
import { LIMITS } from '../rows/limits.ts';
import { tallyOf } from '../rows/queue/tally.ts';
import { recurrencesOf } from '../rows/recurrences.ts';
import { trailOf, unfinishedKey } from '../rows/slots.ts';
import { VIDEOS } from '../rows/videos.ts';

// The store cannot be scanned, so the backfill goes through the partitions that it can name, and reaches the
// rest (items, trails, receipts) from the rows that list them.

/** Writes that must share a commit. */
export type Group = Write[];

/** The way through one partition. */
export interface Walk extends Pick<Key, 'table' | 'pk'> {
  /** The channel to whose slots it gives way. */
  channel?: string;
  /** Set if each row leads to others, which makes it worth reading few at a time. */
  branches?: true;
  /** What is left to write for this row, and for those that it leads to. */
  workFor(row: Row): Promise<Group[]>;
}

/** The whole of what there is to walk. */
export interface Contents {
  channels: Channel[];
  notifiers: string[];
  topics: Topics;
}

const keyOf = ({ table, pk, sk }: Key): Key => ({ table, pk, sk });

/** The row was upgraded as it was read. Writing it back on condition of its version loses no other's change. */
const rewrite = (row: Row): Write => ({
  kind: 'put',
  key: keyOf(row),
  data: row.data,
  expected: row.version,
});

const alone = (row: Row): Group[] => (row.outdated ? [[rewrite(row)]] : []);

/** In the order of their partitions' names. Sibling hints are derived again only `withHints`. */
export function walksOf(store: Store, { channels, notifiers, topics }: Contents, withHints: boolean): Walk[] {
  const plain = async (row: Row) => alone(row);
  const allIn = async (range: Range) => (await store.query(range)).flatMap(alone);

  /** A row and its copy go in one commit, since a transaction takes the version of either for that of both. */
  async function withTwin(row: Row, key: Key): Promise<Group[]> {
    const twin = row.outdated && (await store.get(key));
    return twin ? [[rewrite(row), rewrite({ ...twin, data: row.data })]] : alone(row);
  }

  async function slot(row: Row): Promise<Group[]> {
    const slot = row.data as Slot;
    return [...(await allIn(trailOf(slot.id))), ...(await withTwin(row, unfinishedKey(slot)))];
  }

  async function item(channel: Channel, row: Row): Promise<Group[]> {
    const item = row.data as Item;
    const { table, pk } = itemKey(item);
    const trail = item.seq > 1 ? await allIn({ table, pk, ...prefixed('trail#') }) : [];
    const hints = withHints && isPending(item) ? hintRows(item, channel, topics) : [];
    const data = withTraits(item, channel);
    const current: Row = data.traits?.of === item.traits?.of ? row : { ...row, data, outdated: true };
    return [
      ...trail,
      ...(originIdOf(item) === item.id ? await allIn(occurrencesOf(item.id)) : []),
      ...(item.group ? await allIn({ ...membersOf(item.group), from: item.id, to: item.id }) : []),
      ...(await withTwin(current, itemKey(item))),
      hints.map((hint) => ({ kind: 'put', ...hint })),
    ];
  }

  /** An older key is dropped, unless its piece stands as it was: then it may have no item to be derived from. */
  async function lookup(channel: string, row: Row): Promise<Group[]> {
    if (row.sk.startsWith(LOOKUP_PREFIX)) return alone(row);
    const piece = await store.get({ ...piecesOf(channel), sk: placeOfPiece(row.data as Piece) });
    const drop: Write = { kind: 'delete', key: keyOf(row) };
    if (!isDeepStrictEqual(piece?.data, row.data)) return [[drop]];
    const key = { ...lookupsOf(channel), sk: LOOKUP_PREFIX + row.sk.replace(/^v\d+#/, '') };
    return [[drop, { kind: 'put', key, data: row.data }]];
  }

  async function receipt(row: Row): Promise<Group[]> {
    const { id } = row.data as { id: string };
    return [...(await allIn({ table: 'queue', pk: `receipt#${id}` })), ...alone(row)];
  }

  const ofChannel = (channel: string, ofItems: Walk['workFor']): Walk[] => [
    { table: 'queue', pk: `channel#${channel}`, workFor: plain },
    { ...listing(channel), branches: true, workFor: ofItems },
    { ...piecesOf(channel), workFor: plain },
    { ...lookupsOf(channel), branches: true, workFor: (row) => lookup(channel, row) },
    { ...hintsOf(channel), workFor: plain },
    { ...engagementOf(channel), workFor: plain },
    { ...tallyOf(channel), workFor: plain },
    { ...recurrencesOf(channel), workFor: plain },
    { table: 'slots', pk: `slots#${channel}`, branches: true, workFor: slot },
    { table: 'slots', pk: `outbox#${channel}`, workFor: plain },
  ];

  const walks: Walk[] = [
    ...channels.flatMap((channel) =>
      ofChannel(channel.name, (row) => item(channel, row)).map((walk) => ({
        ...walk,
        channel: channel.name,
      })),
    ),
    ...notifiers.map((name): Walk => ({ table: 'slots', pk: `owed#${name}`, workFor: plain })),
    ...[ADDRESSES.pk, LIMITS.pk, VIDEOS.pk, 'horizons', 'post-now', 'tokens'].map(
      (pk): Walk => ({ table: 'queue', pk, workFor: plain }),
    ),
    ...[FEED_STATES, FEEDS_SEEN].map((partition): Walk => ({ ...partition, workFor: plain })),
    { table: 'slots', pk: 'notifiers', workFor: plain },
    { table: 'queue', pk: 'receipts', branches: true, workFor: receipt },
    // Rewriting an earlier format's stamp would say that the work is done.
    { table: 'queue', pk: STAMP.pk, workFor: async (row) => (row.sk === STAMP.sk ? [] : alone(row)) },
  ];
  return walks.sort((a, b) => (a.pk < b.pk ? -1 : 1));
}

import { checksumOf } from '../checksum.ts';
import type { Item, Placement } from '../items/item.ts';
import { derivedRecordKey } from '../items/record-key.ts';
import type { Finding } from '../problems/finding.ts';
import type { Reading } from '../schedule/local-time.ts';
import type { Instant } from '../time.ts';

// One item is one delivery. So whatever goes out more than once is a run of items, its occurrences, each with an id
// and a record key of its own. The first is the item that a user added, and the others name it as their origin.

export interface Origin {
  /** The id and the record key of the first occurrence. */
  id: string;
  recordKey: string;
  /** Of an evergreen's return: 2 for the first return, and so on. */
  turn?: number;
  /** Of a recurring item's occurrence: the time that its rule gave it, wherever it has been moved since. */
  reading?: Reading;
}

/** The id of an item's first occurrence, which may be itself. An item that goes out only once has none. */
export const originIdOf = ({ id, origin, content }: Item): string | undefined =>
  origin?.id ?? (content.evergreen || content.repeat ? id : undefined);

/** What an occurrence copies. */
export type Pattern = Pick<Item, 'channel' | 'content' | 'images' | 'quotes' | 'approved' | 'rank' | 'group'>;

/** An id may have 200 bytes. */
const MAX_STEM_BYTES = 180;

export const occurrenceId = (originId: string, suffix: string | number): string =>
  `${Buffer.byteLength(originId) > MAX_STEM_BYTES ? checksumOf([originId]) : originId}~${suffix}`;

export function newOccurrence(
  { channel, content, images, quotes, approved, rank, group }: Pattern,
  own: { id: string; origin: Origin; placement: Placement },
  how: Finding,
  now: Instant,
): Item {
  return {
    ...own,
    channel,
    state: 'queued',
    content,
    images,
    quotes,
    approved,
    rank,
    group,
    recordKey: derivedRecordKey(own.id, own.origin.recordKey),
    importedAs: [],
    added: { seq: 1, at: now, to: 'queued', ...how },
    seq: 1,
  };
}

/** `slots` holds slots, their trails and the outbox; `queue` holds items, history and channels. */
export type Table = 'slots' | 'queue';

export interface Key {
  table: Table;
  pk: string;
  sk: string;
}

export interface Row extends Key {
  /** The id of the commit that wrote it, so a row that was deleted and written again never looks unchanged. */
  version: string;
  /** Any JSON value. */
  data: unknown;
  /** Set if it is stored at an earlier format. Its data has been upgraded all the same. */
  outdated?: true;
}

/** Rows of one partition, in the order of their sort keys' UTF-8 bytes. Both bounds are inclusive. */
export interface Range {
  table: Table;
  pk: string;
  from?: string;
  to?: string;
  descending?: boolean;
  limit?: number;
}

/** The version a row must have: `null` for a row that must not exist. */
export type Expected = string | null;

/** A put or a delete with no `expected` is unconditional. */
export type Write =
  | { kind: 'put'; key: Key; data: unknown; expected?: Expected }
  | { kind: 'delete'; key: Key; expected?: Expected }
  | { kind: 'check'; key: Key; expected: Expected };

/** Every read is strongly consistent. */
export interface Store {
  get(key: Key): Promise<Row | undefined>;
  /** Returns the whole range, or its first `limit` rows, however many pages that takes. */
  query(range: Range): Promise<Row[]>;
  /**
   * Makes every write or none. `conflict` means that an expected version did not hold, and nothing else.
   * `id` is a UUID, and repeating a commit that succeeded succeeds again without writing twice.
   */
  commit(id: string, writes: Write[]): Promise<'committed' | 'conflict'>;
}

/** Written on every row. A row from an earlier format is upgraded as it is read, and one from a later is refused. */
export const FORMAT = 2;

/** The row that a migration writes last, to say that the whole store is at this row's own format. */
export const STAMP: Key = { table: 'queue', pk: 'keeper', sk: 'format' };

/** DynamoDB's limits. Both adapters enforce them, so that what works locally works on AWS. */
export const LIMITS = {
  writesPerCommit: 100,
  bytesPerCommit: 4_000_000,
  bytesPerRow: 400_000,
  bytesPerPartitionKey: 2048,
  bytesPerSortKey: 1024,
} as const;

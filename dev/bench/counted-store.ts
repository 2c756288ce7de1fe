import { FORMAT, type Row, type Store } from '../../src/store/engine/port.ts';

const PAGE_BYTES = 1_000_000;
/** What one read unit buys of a consistent read. */
const UNIT_BYTES = 4096;

/** DynamoDB's measure of an item: the names and values of its attributes. */
const sizeOf = ({ pk, sk, version, data }: Row): number =>
  Buffer.byteLength(
    Object.entries({ pk, sk, version, format: FORMAT, data: JSON.stringify(data) })
      .flat()
      .join(''),
  );

/** Counts the calls to a store, and the requests that they are on DynamoDB, where each page of a query is one. */
export function countedStore(store: Store) {
  const counts = { calls: 0, requests: 0, bytes: 0, readUnits: 0 };
  const count = (rows: Row[], isRead = true) => {
    const bytes = rows.reduce((sum, row) => sum + sizeOf(row), 0);
    counts.calls++;
    counts.requests += 1 + Math.floor(bytes / PAGE_BYTES);
    counts.bytes += bytes;
    if (isRead) counts.readUnits += Math.max(1, Math.ceil(bytes / UNIT_BYTES));
  };
  const counted: Store = {
    async get(key) {
      const row = await store.get(key);
      count(row ? [row] : []);
      return row;
    },
    async query(range) {
      const rows = await store.query(range);
      count(rows);
      return rows;
    },
    commit(id, writes) {
      count([], false);
      return store.commit(id, writes);
    },
  };
  return { store: counted, counts };
}

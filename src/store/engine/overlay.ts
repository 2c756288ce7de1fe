import type { Key, Range, Row, Store } from './port.ts';

const partitionOf = ({ table, pk }: Pick<Key, 'table' | 'pk'>): string => `${table} ${pk}`;
const compare = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));
const isWithin = (sk: string, { from = '', to }: Range): boolean =>
  compare(sk, from) >= 0 && (to === undefined || compare(sk, to) <= 0);

/** A store as it would be after some commits, which are kept in memory. With one writer, none can conflict. */
export function overlay(store: Store): Store {
  /** By partition and sort key. A deleted row is there, as `undefined`. */
  const changes = new Map<string, Map<string, Row | undefined>>();
  return {
    async get(key) {
      const changed = changes.get(partitionOf(key));
      return changed?.has(key.sk) ? structuredClone(changed.get(key.sk)) : store.get(key);
    },

    async query(range) {
      const changed = changes.get(partitionOf(range));
      if (!changed) return store.query(range);
      const own = [...changed].filter(([sk]) => isWithin(sk, range));
      // Each of its own rows may hide a stored one.
      const stored = await store.query({ ...range, limit: range.limit && range.limit + own.length });
      const rows = [...stored.filter(({ sk }) => !changed.has(sk)), ...own.flatMap(([, row]) => row ?? [])];
      rows.sort((a, b) => (range.descending ? compare(b.sk, a.sk) : compare(a.sk, b.sk)));
      return structuredClone(rows.slice(0, range.limit));
    },

    async commit(version, writes) {
      for (const write of writes) {
        if (write.kind === 'check') continue;
        const { key } = write;
        const changed = changes.get(partitionOf(key)) ?? new Map();
        changes.set(partitionOf(key), changed);
        const isPut = write.kind === 'put';
        changed.set(
          key.sk,
          isPut ? { ...key, version, data: JSON.parse(JSON.stringify(write.data)) } : undefined,
        );
      }
      return 'committed';
    },
  };
}

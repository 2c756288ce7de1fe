import type { Range, Store } from './port.ts';

const PAGE = 200;

/** A range too long to hold, a page at a time. A row that moves meanwhile may be seen twice, or never. */
export async function* pagesOf<T>(store: Store, range: Range): AsyncGenerator<T[]> {
  for (let { from } = range; ; ) {
    const rows = await store.query({ ...range, from, limit: PAGE });
    yield rows.map(({ data }) => data as T);
    const last = rows[PAGE - 1];
    if (!last) return;
    from = `${last.sk}\u0001`;
  }
}

import type { Channel } from '../../domain/schedule/channel.ts';
import type { Range, Row } from '../../store/engine/port.ts';
import type { Runtime } from '../runtime.ts';
import { transact, type Work } from '../work.ts';

export interface Rename {
  runtime: Runtime;
  from: string;
  to: Channel;
}

const PAGE = 30;

/** Carries a partition's rows, a page to each piece of work, so that losing a race costs no more than a page. */
export async function inPages(
  runtime: Runtime,
  range: Range,
  carry: (work: Work, rows: Row[]) => Promise<void>,
): Promise<void> {
  for (let from: string | undefined; ; ) {
    const rows = await transact(runtime, async (work) => {
      const rows = await runtime.store.query({ ...range, from, limit: PAGE });
      await carry(work, rows);
      return rows;
    });
    const last = rows[PAGE - 1];
    if (!last) return;
    from = `${last.sk}\u0001`;
  }
}

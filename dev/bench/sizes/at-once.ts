import pMap from 'p-map';
import { processorMs } from '../command.ts';
import { printTable } from '../summary.ts';
import { httpServer } from './server.ts';
import { stockNamed } from './shapes.ts';
import { freshPost } from './stocks.ts';
import { timed } from './timed.ts';

const ADDS = 20;

const addMany = <T>(add: () => Promise<T>, concurrency: number) =>
  timed(() => pMap(Array(ADDS), add, { concurrency }));

/** Adds to one large channel that are made at once, beside as many made in a row. */
export async function run(): Promise<void> {
  const stock = await stockNamed('open');
  const server = await httpServer(stock);
  const request = () => server.call('add', { rows: [{ text: freshPost() }], channel: 'c0' });
  await addMany(request, 1);
  const ways: Record<string, (concurrency: number) => Promise<number>> = {
    // Processes share the cores, so the clock would flatter them.
    async 'processor time of processes'(concurrency) {
      const { result } = await addMany(
        () => stock.slotline('add', freshPost(), '--channel', 'c0'),
        concurrency,
      );
      return result.reduce((sum, { stderr }) => sum + processorMs(stderr), 0);
    },
    'clock time over HTTP': async (concurrency) => (await addMany(request, concurrency)).ms,
  };
  const rows = [];
  for (const [name, cost] of Object.entries(ways)) {
    const [inRow, atOnce] = [await cost(1), await cost(ADDS)];
    rows.push({
      [`${ADDS} adds, ms`]: name,
      'in a row': inRow,
      'at once': atOnce,
      ratio: (atOnce / inRow).toFixed(2),
    });
  }
  await server.close();
  printTable(rows);
}
